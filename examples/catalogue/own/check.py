"""Accepts the least difference followed by any pile that gives it: `python3 check.py INPUT OUTPUT ANSWER`."""

import sys
from collections import Counter
from pathlib import Path

given, output, answer = (Path(name).read_text().split() for name in sys.argv[1:4])
numbers = given[1:]
pile = output[1:]
# With a message, `sys.exit` prints it and ends with status 1.
if output[:1] != answer:
    sys.exit(f"the least difference is {answer[0]}")
if Counter(pile) - Counter(numbers):
    sys.exit("the pile is not made of the given numbers")
if abs(sum(map(int, numbers)) - 2 * sum(map(int, pile))) != int(answer[0]):
    sys.exit("the pile does not give that difference")
