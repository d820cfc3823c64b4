c=int(input())
print("You get",c//25,"quarters",c%25//10,"dimes",c%25%10//5,"nickels",c%5,"pennies")
