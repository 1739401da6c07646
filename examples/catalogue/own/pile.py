"""Right, for a version that also asks for the piles: prints the least difference, and then one pile's numbers."""

input()
numbers = [int(token) for token in input().split()]
piles: dict[int, list[int]] = {0: []}
for number in numbers:
    piles |= {total + number: [*pile, number] for total, pile in piles.items()}
best = min(piles, key=lambda total: abs(sum(numbers) - 2 * total))
print(abs(sum(numbers) - 2 * best))
print(*piles[best])
