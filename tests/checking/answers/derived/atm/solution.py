balance = 100.0
choice = 0
while choice != 4:
    print("1. Deposit")
    print("2. Withdraw")
    print("3. Balance")
    print("4. Quit")
    choice = int(input("Choice: "))
    if choice == 1:
        amount = float(input("Amount to deposit: "))
        balance += amount
        print(f"New balance: ${balance:.2f}")
    elif choice == 2:
        amount = float(input("Amount to withdraw: "))
        if amount > balance:
            print("Insufficient funds.")
        else:
            balance -= amount
            print(f"New balance: ${balance:.2f}")
    elif choice == 3:
        print(f"Your balance is ${balance:.2f}")
    elif choice != 4:
        print("Invalid choice.")
print("Goodbye")
