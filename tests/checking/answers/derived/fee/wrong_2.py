hours = int(input("How many hours? "))
fee = hours * 3
print("The daily limit is 20")
print("Fee:", fee)
