"""Times `gamblor solve` on each problem's huge input, checks the answer, and prints a Markdown table.

usage: python3 benchmarks/catalogue.py target/release/gamblor [--runs N] [--seed N]

Each time is the best of the runs, for the whole process, reading included. Each answer is checked against a solution
in this file, by another method where there is one. It needs a Unix system, for the peak memory.
"""

import argparse
import heapq
import json
import math
import os
import re
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path

MODULUS = 10**9 + 7


def numbers(text: str) -> list[int]:
    return [int(token) for token in text.split()]


def coin_change(text: str, answer: str) -> bool:
    """The table, up to the square of the largest coin. Past that, only the largest coin is added."""
    _, target, *coins = numbers(text)
    largest = max(coins)
    extra = max(0, target // largest - largest)
    goal = target - extra * largest
    count = extra
    reached = 1
    while reached and not reached >> goal & 1:
        # The bits of `reached` are the amounts that exactly this many coins can make.
        after = 0
        for coin in coins:
            after |= reached << coin
        reached = after & ((2 << goal) - 1)
        count += 1
    return answer == str(count if reached else -1)


def copying_books(text: str, answer: str) -> bool:
    """The runs are the books, one page less would need more runs, and no cut can move left."""
    _, _, scribes, *pages = numbers(text)
    runs = [numbers(run) for run in answer.split("/")]
    cap = max(map(sum, runs))
    needed = 0
    room = 0
    for book in pages:
        if book > room:
            needed += 1
            room = cap - 1
        room -= book
    singles = next((at for at, run in enumerate(runs) if len(run) > 1), len(runs))
    leftmost = all(left[-1] + sum(right) > cap for left, right in pairwise(runs[singles:]))
    whole = [book for run in runs for book in run] == pages and len(runs) == scribes and all(runs)
    return whole and leftmost and (cap == max(pages) or needed > scribes)


def fibonacci(text: str, answer: str) -> bool:
    """The nearest whole number to phi^n / sqrt(5), as (a + b sqrt(5)) / 2 raised in integers."""
    a = 2
    b = 0
    for digit in f"{int(text):b}":
        squared_a = (a * a + 5 * b * b) // 2
        b = a * b
        a = squared_a
        if digit == "1":
            next_a = (a + 5 * b) // 2
            b = (a + b) // 2
            a = next_a
    return int(answer) == b


def gamblor(text: str, answer: str) -> bool:
    rows, matrix = text.split("adj =")
    wins = [json.loads(row.split("=")[1]) for row in rows.splitlines()]
    adj = json.loads(matrix)
    sources = [[source for source in range(len(adj)) if adj[source][place]] for place in range(len(adj))]
    row = [wins[0][0]] + [-math.inf] * (len(wins) - 1)
    best = max(0, row[0])
    for step in range(1, len(wins[0])):
        carried = [max(row[source] for source in each) for each in sources]
        row = [most if most == -math.inf else max(most, 0) + pay[step] for most, pay in zip(carried, wins, strict=True)]
        best = max(best, *row)
    claimed, n, m, k, *path = map(int, re.findall(r"-?\d+", answer))
    legal = (
        path[0] == 1 and n + m + k == len(path) == len(wins[0]) and all(adj[a - 1][b - 1] for a, b in pairwise(path))
    )
    return legal and claimed == best == sum(wins[path[step] - 1][step] for step in range(n, n + m))


def hex_board(text: str, answer: str) -> bool:
    """A huge board is a game stopped at its first join, so whoever has joined has won."""
    rows = text.split()[2:]
    side = len(rows)
    seen = {(0, column) for column in range(side) if rows[0][column] == "R"}
    queue = deque(seen)
    while queue:
        r, c = queue.popleft()
        for cell in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1), (r - 1, c + 1), (r + 1, c - 1):
            if min(cell) >= 0 and max(cell) < side and rows[cell[0]][cell[1]] == "R" and cell not in seen:
                seen.add(cell)
                queue.append(cell)
    return answer == ("Red wins" if any(r == side - 1 for r, _ in seen) else "Blue wins")


def kingdom_rush(text: str, answer: str) -> bool:
    _, count, *needs = numbers(text)
    locked = sorted(zip(needs[::2], needs[1::2], range(count), strict=True), reverse=True)
    ratings = [0] * count
    stars = 0
    plays = 0
    unlocked: list[tuple[int, int]] = []
    for needed, level in sorted(zip(needs[1::2], range(count), strict=True)):
        while stars < needed:
            while locked and locked[-1][0] <= stars:
                _, b, other = locked.pop()
                heapq.heappush(unlocked, (-b, other))
            if not unlocked:
                return answer == "Too Bad"
            if not ratings[other := heapq.heappop(unlocked)[1]]:
                ratings[other] = 1
                stars += 1
                plays += 1
        stars += 2 - ratings[level]
        ratings[level] = 2
        plays += 1
    return answer == str(plays)


def osmos(text: str, answer: str) -> bool:
    _, size, count, *motes = numbers(text)
    best = count
    added = 0
    for absorbed, mote in enumerate(sorted(motes) if size > 1 else [], 1):
        while size <= mote:
            size = 2 * size - 1
            added += 1
        size += mote
        best = min(best, added + count - absorbed)
    return answer == str(best)


def parentheses_order(text: str, answer: str) -> bool:
    """Ranks the string again."""
    _, pairs, wanted = numbers(text)
    rank = 1
    opens = pairs
    closes = pairs
    for symbol in answer:
        if symbol == ")" and opens:
            rank += math.comb(opens + closes - 1, closes) - math.comb(opens + closes - 1, closes + 1)
        if symbol == "(":
            opens -= 1
        else:
            closes -= 1
        if not 0 <= opens <= closes:
            return False
    return (rank, closes) == (wanted, 0)


def password_attacker(text: str, answer: str) -> bool:
    _, symbols, length = numbers(text)
    total = 0
    choices = 1
    for used in range(1, symbols + 1):
        choices = choices * (symbols - used + 1) * pow(used, -1, MODULUS) % MODULUS
        total = choices * pow(used, length % (MODULUS - 1), MODULUS) - total
    return answer == str(total % MODULUS)


PROBLEMS: dict[str, tuple[str, Callable[[str, str], bool]]] = {
    "coin-change": ("100 coins, target 10¹⁸", coin_change),
    "copying-books": ("10⁶ books", copying_books),
    "fibonacci": ("F(10⁶), exact", fibonacci),
    "gamblor": ("400 places, 5,000 days", gamblor),
    "hex": ("2000 by 2000", hex_board),
    "kingdom-rush": ("10⁶ levels", kingdom_rush),
    "osmos": ("10⁶ motes", osmos),
    "parentheses-order": ("1,000 pairs, k of 576 digits", parentheses_order),
    "password-attacker": ("M = 10⁶, N = 10¹⁸", password_attacker),
}


def is_right(problem: str, source: Path, output: Path) -> bool:
    sys.set_int_max_str_digits(0)
    return PROBLEMS[problem][1](source.read_text(), output.read_text().strip().removeprefix("Case #1: "))


def run(command: list[str], output: Path) -> tuple[float, int]:
    """The seconds and the peak bytes of a command that must succeed."""
    with output.open("wb") as file:
        start = time.perf_counter()
        child = os.posix_spawn(command[0], command, os.environ, file_actions=[(os.POSIX_SPAWN_DUP2, file.fileno(), 1)])
        _, status, usage = os.wait4(child, 0)
        seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    return seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    binary = str(args.binary.resolve())
    print("| problem | input | time | peak memory |\n|---|---|--:|--:|", flush=True)
    # A child's peak memory counts that of its parent, so the checks run elsewhere and this process stays small.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as checker:
        source = Path(folder, "input")
        output = Path(folder, "output")
        for problem, (description, _) in PROBLEMS.items():
            run([binary, "generate", problem, "--size", "huge", "--seed", str(args.seed)], source)
            solve = [binary, "solve", problem, str(source), *(["--exact"] if problem == "fibonacci" else [])]
            seconds, peak = min(run(solve, output) for _ in range(args.runs))
            if not checker.submit(is_right, problem, source, output).result():
                sys.exit(f"the answer to {problem} is wrong")
            print(f"| {problem} | {description} | {seconds:.3f} s | {peak / 1e6:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
