n = int(input("Rows: "))
while n < 1 or n > 9:
    n = int(input("Rows must be 1 to 9: "))
for i in range(1, n + 1):
    print("*" * i)
