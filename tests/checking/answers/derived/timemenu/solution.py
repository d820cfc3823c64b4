choice = 0
while choice != 4:
    print("1) Hours to minutes  2) Days to hours  3) Weeks to days  4) Quit")
    choice = int(input("Choice: "))
    if choice == 1:
        print(int(input("Hours: ")) * 60, "minutes")
    elif choice == 2:
        print(int(input("Days: ")) * 24, "hours")
    elif choice == 3:
        print(int(input("Weeks: ")) * 7, "days")
    elif choice != 4:
        print("Invalid choice")
print("Goodbye")
