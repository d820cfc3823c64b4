import math
n = int(input("Number: "))
ok = n > 1
d = 2
while d < math.sqrt(n):
    if n % d == 0:
        ok = False
    d = d + 1
if ok:
    print("Yes, it is prime")
else:
    print("No, it is not prime")
