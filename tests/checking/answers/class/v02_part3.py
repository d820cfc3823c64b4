def worth(text):
    if text in ("J", "Q", "K"):
        return 10
    if text == "a":
        return 11
    if text == "A":
        pick = input("Ace as 1 or 11? ")
        while pick not in ("1", "11"):
            pick = input("Just 1 or 11: ")
        return int(pick)
    if text.isdigit() and int(text) <= 11:
        return int(text)
    return -1

def ask(which):
    value = worth(input(which + " card: ").strip())
    while value < 0:
        print("I don't know that one.")
        value = worth(input(which + " card: ").strip())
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
