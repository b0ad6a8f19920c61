numbers = list(map(int, open("MAX.INP").read().split()))[1:]
best = numbers[0]
for number in numbers:
    if number > best:
        best = number
with open("MAX.OUT", "w") as out:
    print(best, file=out)
