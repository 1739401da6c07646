"""A wrong solution to coin-change: `gamblor judge coin-change -- python3 greedy_coins.py`."""

import sys

numbers = [int(token) for token in sys.stdin.read().split()]
target = numbers[0] if len(numbers) == 1 else numbers[1]
coins = numbers[2:] or [1, 5, 10, 25]
count = 0
for coin in sorted(coins, reverse=True):
    count += target // coin
    target %= coin
print(count if target == 0 else -1)
