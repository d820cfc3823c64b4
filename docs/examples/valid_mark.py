mark = int(input("Mark: "))
while mark < 0 or mark > 100:
    print("A mark is 0 to 100.")
    mark = int(input("Mark: "))
print("Saved", mark)
