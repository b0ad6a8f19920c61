# Right. Circles the gap along the closed path, and lets tiles jump across its foot.
import sys

board = list(map(int, sys.stdin.read().split()))
goal = list(range(1, 16)) + [0]
path = [0, 1, 2, 3, 7, 11, 15, 14, 10, 6, 5, 9, 13, 12, 8, 4]
moves = []


def move(cell):
    gap = board.index(0)
    board[gap], board[cell] = board[cell], 0
    moves.append({-4: "U", 4: "D", -1: "L", 1: "R"}[cell - gap])


def circle():
    move(path[path.index(board.index(0)) - 1])


def ring(cells):
    tiles = [cells[cell] for cell in path if cells[cell]]
    return tiles[tiles.index(1) :] + tiles[: tiles.index(1)]


for place, tile in enumerate(ring(goal)[:13]):
    while ring(board)[place] != tile:
        jumper, start, end = tile, 10, 11
        if ring(board)[place + 1] == tile:
            jumper, start, end = ring(board)[place], 11, 10
        while board[start] != jumper or board[end] != 0:
            circle()
        move(start)

if ring(board) == ring(goal):
    while board != goal:
        circle()
    print(len(moves))
    print("".join(moves))
else:
    print("IMPOSSIBLE")
