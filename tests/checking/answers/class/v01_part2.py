def worth(text):
    if text in ("J", "Q", "K"):
        return 10
    if text == "A":
        return 11
    if text.isdigit() and int(text) <= 11:
        return int(text)
    return -1

def ask(which):
    value = worth(input(which + " card: ").strip().upper())
    tries = 0
    while value < 0:
        tries += 1
        if tries == 3:
            return 0
        print("I don't know that one.")
        value = worth(input(which + " card: ").strip().upper())
    return value

print("Hello, card player")
playing = True
while playing:
    a = ask("Left")
    b = ask("Right")
    if a == 0 and b == 0:
        playing = False
    elif a == 0 or b == 0:
        print("Two real cards, please.")
    else:
        star = " *" if a + b == 21 else ""
        print(f"That makes {a + b}{star}")
print("Farewell")
