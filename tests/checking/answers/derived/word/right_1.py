word = input("Word: ")
back = word[::-1]
vowels = 0
for ch in word.lower():
    if ch in "aeiou":
        vowels += 1
print(f"{word} backwards is {back}.")
print("Vowels:", vowels)
if back.lower() == word.lower():
    print("Palindrome: yes")
else:
    print("Palindrome: no")
