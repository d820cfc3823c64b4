def price(k):
    if k > 10:
        return 2 * k
    return 5 + max(0, k - 2) * 1.5
while True:
    k = float(input("kg? "))
    if k > 0:
        break
    print("Invalid")
print("Cost is $" + format(price(k), ".2f"))
if price(k) > 30:
    print("Signature needed")
