units = {"1": ("hours", "minutes", 60), "2": ("days", "hours", 24), "3": ("weeks", "days", 7)}
while True:
    for key in units:
        print(key + ".", units[key][0], "->", units[key][1])
    print("4. exit")
    c = input("> ")
    if c == "4":
        break
    if c not in units:
        print("No such option.")
        continue
    a, b, k = units[c]
    n = int(input("How many " + a + "? "))
    print(n, a, "=", n * k, b)
