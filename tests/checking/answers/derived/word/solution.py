word = input("Word: ")
back = word[::-1]
vowels = 0
for ch in word.lower():
    if ch in "aeiou":
        vowels += 1
print("Reversed:", back)
print("Vowels:", vowels)
if back.lower() == word.lower():
    print(word, "is a palindrome")
else:
    print(word, "is not a palindrome")
