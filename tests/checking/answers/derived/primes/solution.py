number = int(input("Enter a whole number: "))
divisors = 0
for candidate in range(1, number + 1):
    if number % candidate == 0:
        divisors += 1
if divisors == 2:
    print(number, "is prime.")
else:
    print(number, "is not prime.")
