def read_mark(prompt):
    mark = int(input(prompt))
    while mark < 0 or mark > 100:
        print("A mark is from 0 to 100.")
        mark = int(input(prompt))
    return mark


def grade(mark):
    if mark >= 90:
        return "A"
    elif mark >= 75:
        return "B"
    elif mark >= 50:
        return "C"
    return "F"


count = int(input("How many marks? "))
total = 0
best = 0
for number in range(1, count + 1):
    mark = read_mark(f"Mark {number}: ")
    total += mark
    if mark > best:
        best = mark
    print("Grade:", grade(mark))
if count > 0:
    print("Average:", total / count)
    print("Best:", best)
