again = "y"
while again == "y":
    n = int(input("Number: "))
    prime = n >= 2
    for d in range(2, n):
        if n % d == 0:
            prime = False
    if prime:
        print(n, "is prime")
    else:
        print(n, "is not prime")
    again = input("Again? (y/n) ")
print("Bye")
