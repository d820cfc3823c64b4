count = 0
total = 0.0
dearest = 0.0
price = float(input("Price (0 to finish): "))
while price != 0:
    count += 1
    total += price
    if price > dearest:
        dearest = price
    price = float(input("Price (0 to finish): "))
print(f"Items: {count}")
print(f"Total: ${total:.2f}")
print(f"Dearest: ${dearest:.2f}")
