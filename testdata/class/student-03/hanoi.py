# Right. Each tower's moves are those of the one before, twice, with the pegs renamed.
moves = ""
for _ in range(int(input())):
    moves = moves.translate(str.maketrans("23", "32")) + "1 3\n" + moves.translate(str.maketrans("12", "21"))
print(moves, end="")
