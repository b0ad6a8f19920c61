# Prints a state for each of the eight different effects, but with one or two lamps some coincide.
numbers = list(map(int, open("PARTY.IN").read().split()))
n, c = numbers[:2]
split = numbers.index(-1)
lit, dark = numbers[2:split], numbers[split + 1 : -1]

states = {}
for buttons in range(16):
    pressed = [buttons >> button & 1 for button in range(4)]
    if sum(pressed) > c or sum(pressed) % 2 != c % 2:
        continue
    six = ""
    for lamp in range(1, 7):
        flips = pressed[0] + pressed[2 - lamp % 2] + (pressed[3] and lamp % 3 == 1)
        six += "0" if flips % 2 else "1"
    state = (six * (n // 6 + 1))[:n]
    if all(state[lamp - 1] == "1" for lamp in lit) and all(state[lamp - 1] == "0" for lamp in dark):
        states[six] = state

with open("PARTY.OUT", "w") as out:
    for state in states.values():
        print(state, file=out)
