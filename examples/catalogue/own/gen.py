"""Prints a list of SIZE numbers: `python3 gen.py SEED SIZE`."""

import random
import sys

seed = int(sys.argv[1])
size = int(sys.argv[2])
random.seed(seed)
print(size)
print(*(random.randint(1, 20) for _ in range(size)))
