"""Wrong: puts each number, largest first, on the lighter pile."""

input()
difference = 0
for number in sorted(map(int, input().split()), reverse=True):
    difference = abs(difference - number)
print(difference)
