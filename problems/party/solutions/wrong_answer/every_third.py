# Wires the fourth button to the lamps 3k instead of 3k + 1.
numbers = list(map(int, open("PARTY.IN").read().split()))
n, c = numbers[:2]
split = numbers.index(-1)
lit, dark = numbers[2:split], numbers[split + 1 : -1]

states = set()
for buttons in range(16):
    pressed = [buttons >> button & 1 for button in range(4)]
    if sum(pressed) > c or sum(pressed) % 2 != c % 2:
        continue
    six = ""
    for lamp in range(1, 7):
        flips = pressed[0] + pressed[2 - lamp % 2] + (pressed[3] and lamp % 3 == 0)
        six += "0" if flips % 2 else "1"
    state = (six * (n // 6 + 1))[:n]
    if all(state[lamp - 1] == "1" for lamp in lit) and all(state[lamp - 1] == "0" for lamp in dark):
        states.add(state)

with open("PARTY.OUT", "w") as out:
    for state in states:
        print(state, file=out)
