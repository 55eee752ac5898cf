"""A contestant's first try at Codeforces 1382B, for the tutorial. It has a fault."""

from itertools import takewhile

for _ in range(int(input())):
    input()
    ones = len(list(takewhile(lambda heap: heap == "1", input().split())))
    print("First" if ones % 2 == 0 else "Second")
