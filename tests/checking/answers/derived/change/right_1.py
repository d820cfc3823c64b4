c=int(input())
for v,n in [(25,"quarter"),(10,"dime"),(5,"nickel"),(1,"cent")]:
    k=c//v
    c%=v
    if k: print(k, n+("s" if k>1 else ""))
