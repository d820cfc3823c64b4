"""Works out water bills until the user enters -1."""

total = 0.0
units = int(input("Units used (-1 to stop): "))
while units != -1:
    if units < 0 or units > 500:
        print("Units must be from 0 to 500.")
    else:
        if units <= 20:
            bill = 8 + units * 1.5
        else:
            bill = 8 + 30 + (units - 20) * 2.25
        if units >= 100:
            bill = bill + 15
        print(f"Bill: ${bill:.2f}")
        total = total + bill
    units = int(input("Units used (-1 to stop): "))
print(f"Total billed: ${total:.2f}")
