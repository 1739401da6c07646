"""A right solution to osmos: `gamblor judge osmos -- python3 osmos.py`."""

import sys


def fewest_operations(size: int, motes: list[int]) -> int:
    best = len(motes)
    added = 0
    if size == 1:
        return best
    for absorbed, mote in enumerate(sorted(motes), 1):
        while size <= mote:
            size = 2 * size - 1
            added += 1
        size += mote
        best = min(best, added + len(motes) - absorbed)
    return best


numbers = map(int, sys.stdin.read().split())
for case in range(1, next(numbers) + 1):
    yours = next(numbers)
    count = next(numbers)
    print(f"Case #{case}: {fewest_operations(yours, [next(numbers) for _ in range(count)])}")
