age = int(input("Age: "))
if age < 12:
    price = 5
else:
    price = 9
print("Price:", price)
