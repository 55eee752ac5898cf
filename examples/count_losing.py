"""Project Euler 310: in three heaps 0 <= a <= b <= c <= N, take a square number. How many positions lose?

Usage: python3 count_losing.py N
"""

import sys

import nimber
import numpy as np


def count_losing(last: int) -> int:
    values = np.asarray(nimber.table("subtraction:squares", last))
    heaps = np.bincount(values, minlength=1 << int(values.max()).bit_length()).tolist()
    # A position loses when its values xor to 0. Burnside's lemma turns ordered triples into sorted ones.
    ordered: int = sum(
        heaps[a] * heaps[b] * heaps[a ^ b] for a in range(len(heaps)) for b in range(len(heaps))
    )
    zeros: int = heaps[0]
    return (ordered + 3 * (last + 1) * zeros + 2 * zeros) // 6


if __name__ == "__main__":
    print(count_losing(int(sys.argv[1])))
