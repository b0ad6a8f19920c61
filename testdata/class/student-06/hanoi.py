# Right. It remembers the towers that it has already moved.
from functools import lru_cache


@lru_cache(None)
def hanoi(n, a, b, c):
    if n == 0:
        return ""
    return hanoi(n - 1, a, c, b) + f"{a} {c}\n" + hanoi(n - 1, b, a, c)


print(hanoi(int(input()), 1, 2, 3), end="")
