n = int(input("Rows: "))
while n < 1 or n > 9:
    n = int(input("Again: "))
for i in range(1, n + 1):
    print("* " * i)
