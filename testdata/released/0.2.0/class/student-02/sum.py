a, b = map(int, input().split())
print(min(a, 36) + b)
