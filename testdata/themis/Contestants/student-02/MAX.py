numbers = list(map(int, open("MAX.INP").read().split()))[1:]
best = max(numbers)
with open("MAX.OUT", "w") as out:
    print(best, file=out)
