# Python's integers have no size limit, and it prints up to 4300 digits; 2^10000 has 3011.
print(2 ** int(input()) - 1)
