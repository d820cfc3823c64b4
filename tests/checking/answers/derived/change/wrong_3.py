cents = int(input("Cents (1-99): "))
print("Quarters:", cents // 25)
cents = cents % 25
print("Nickels:", cents // 10)
cents = cents % 10
print("Dimes:", cents // 5)
print("Pennies:", cents % 5)
