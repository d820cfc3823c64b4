c=int(input())
for i in range(10): print(i)
