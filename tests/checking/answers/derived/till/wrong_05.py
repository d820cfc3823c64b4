basket = []
x = float(input("price? "))
while x >= 1:
    basket.append(x)
    x = float(input("price? "))
print("Count =", len(basket))
print("Total =", round(sum(basket), 2))
print("Max =", max(basket))
