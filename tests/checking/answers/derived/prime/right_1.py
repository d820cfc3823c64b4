again = "yes"
while again == "yes":
    n = int(input("Number: "))
    prime = n >= 2
    for d in range(2, n):
        if n % d == 0:
            prime = False
    if prime:
        print(n, "is prime")
    else:
        print(n, "is composite")
    again = input("Again? (yes/no) ")
print("Bye")
