count = 0
total = 0
expense = float(input("Expense (-1 to finish): "))
while expense != -1:
    count += 1
    total += expense
    expense = float(input("Expense (-1 to finish): "))
if count == 0:
    print("No expenses were entered.")
else:
    print("Count:", count)
    print(f"Total: ${total:.2f}")
    print(f"Average: ${total / count:.2f}")
