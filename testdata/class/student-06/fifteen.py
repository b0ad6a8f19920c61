# Wrong: the letters say where the tile goes, not the gap, and the search gives up early.
import sys

start = tuple(map(int, sys.stdin.read().split()))
goal = (*range(1, 16), 0)
path = {start: ""}
queue = [start]
for board in queue:
    if goal in path or len(path) > 10000:
        break
    gap = board.index(0)
    for letter, row, column in ("D", -1, 0), ("U", 1, 0), ("R", 0, -1), ("L", 0, 1):
        if 0 <= gap // 4 + row < 4 and 0 <= gap % 4 + column < 4:
            cells, cell = list(board), gap + 4 * row + column
            cells[gap], cells[cell] = cells[cell], 0
            if tuple(cells) not in path:
                path[tuple(cells)] = path[board] + letter
                queue.append(tuple(cells))

print(f"{len(path[goal])}\n{path[goal]}" if goal in path else "IMPOSSIBLE")
