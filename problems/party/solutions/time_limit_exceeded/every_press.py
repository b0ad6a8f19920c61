# Makes every one of the C presses.
numbers = list(map(int, open("PARTY.IN").read().split()))
n, c = numbers[:2]
split = numbers.index(-1)
lit, dark = numbers[2:split], numbers[split + 1 : -1]

patterns = {0b111111}
for _ in range(c):
    patterns = {pattern ^ button for pattern in patterns for button in (0b111111, 0b101010, 0b010101, 0b100100)}

with open("PARTY.OUT", "w") as out:
    for state in {(f"{pattern:06b}" * (n // 6 + 1))[:n] for pattern in patterns}:
        if all(state[lamp - 1] == "1" for lamp in lit) and all(state[lamp - 1] == "0" for lamp in dark):
            print(state, file=out)
