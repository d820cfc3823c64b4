hours = int(input("How many hours? "))
fee = hours * 3
if fee > 20: print("The daily limit is 20")
print("Fee:", fee)
