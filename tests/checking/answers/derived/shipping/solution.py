weight = float(input("Weight in kg: "))
while weight <= 0:
    print("Weight must be positive")
    weight = float(input("Weight in kg: "))
if weight <= 2:
    cost = 5
elif weight <= 10:
    cost = 5 + (weight - 2) * 1.5
else:
    cost = 20 + (weight - 10) * 2
print(f"Shipping: ${cost:.2f}")
if cost > 30:
    print("Signature required")
