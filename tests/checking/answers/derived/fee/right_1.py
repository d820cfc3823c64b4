hours = int(input("How many hours? "))
fee = min(hours * 3, 20)
print("The daily limit is 20. You owe", fee)
