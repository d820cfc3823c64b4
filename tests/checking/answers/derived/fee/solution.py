hours = int(input("How many hours? "))
fee = min(hours * 3, 20)
print("Fee:", fee)
