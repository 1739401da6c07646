"""Splits the numbers into two piles in every way, and prints the least difference between the piles' sums."""

input()
numbers = [int(token) for token in input().split()]


def least(taken: int, difference: int) -> int:
    if taken == len(numbers):
        return abs(difference)
    return min(least(taken + 1, difference + numbers[taken]), least(taken + 1, difference - numbers[taken]))


print(least(0, 0))
