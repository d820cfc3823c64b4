while True:
    print("1 hours>minutes 2 days>hours 3 weeks>days 4 quit")
    sel = int(input("Option: "))
    if sel == 1:
        print("Minutes =", int(input("Hours: ")) * 60)
    if sel == 2:
        print("Hours =", int(input("Days: ")) * 24)
    if sel == 3:
        print("Days =", int(input("Weeks: ")) * 7)
    if sel == 4:
        break
