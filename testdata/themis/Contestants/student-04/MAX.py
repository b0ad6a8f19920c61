numbers = list(map(int, open("MAX.INP").read().split()))[1:]
best = sorted(numbers)[-1]
with open("MAX.OUT", "w") as out:
    print(best, file=out)
