"""Times `gamblor plan` on a large wide CSV, beside pandas and polars only reading it, and prints a Markdown table.

usage: python3 benchmarks/csv_read.py target/release/gamblor [--megabytes N] [--places N] [--runs N]

Each program has one thread, and each time is the best of the runs, for the whole process. gamblor's total is checked
against a recurrence in NumPy, and the others' tables against the sum of the numbers. It needs NumPy, pandas, polars
and a Unix system, for the peak memory.
"""

import argparse
import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

# Each prints the time that its check took, which is not counted, and the sum in cents.
READERS = {
    "pandas": ("pandas.read_csv(sys.argv[1], index_col=0)", "sum(frame[name].sum() for name in frame.columns)"),
    "polars": ("polars.read_csv(sys.argv[1])", "sum(frame[name].sum() for name in frame.columns[1:])"),
}
SCRIPT = """import sys, time, {library}
frame = {read}
began = time.perf_counter()
cents = round(100 * {total})
print({library}.__version__, time.perf_counter() - began, cents)
"""


@dataclass(frozen=True)
class Table:
    numbers: int
    cents: int
    best_cents: int


def write_table(path: Path, size: int, places: int) -> Table:
    """Writes prices in -99.99..99.99 by the minute, and finds the best window on a line of places."""
    import numpy as np  # Only in the worker, since Linux counts a parent's memory in its child's peak.

    random = np.random.default_rng(1)
    spelt = np.array([f"{cents / 100:.2f}" for cents in range(-9999, 10000)], dtype=object)
    inside = np.zeros(places + 2, np.int64)
    steps = cents = best = 0
    with path.open("w") as file:
        size -= file.write(",".join(["time", *(f"Zone {place}" for place in range(places))]) + "\n")
        while size > 0:
            block = random.integers(-9999, 10000, (max(1, 200_000 // places), places))
            labels = np.datetime64("2000-01-01T00:00") + np.arange(steps, steps + len(block))
            rows = zip(labels.astype(str), spelt[block + 9999].tolist(), strict=True)
            size -= file.write("".join(f"{label},{','.join(row)}\n" for label, row in rows))
            for row in block:
                # The ends stay 0, which also stands for beginning the window here.
                inside[1:-1] = np.maximum(np.maximum(inside[:-2], inside[2:]), inside[1:-1]).clip(0) + row
                best = max(best, int(inside.max()))
            steps = steps + len(block)
            cents = cents + int(block.sum())
    return Table(steps * places, cents, best)


def run(command: list[str]) -> tuple[float, int, str]:
    """The seconds, the peak bytes and the output of a command."""
    began = time.perf_counter()
    environment = os.environ | {"POLARS_MAX_THREADS": "1", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return time.perf_counter() - began, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), output


def time_gamblor(binary: Path, path: Path, table: Table) -> tuple[float, int, str]:
    seconds, peak, output = run([str(binary), "plan", str(path), "--line", "--threads", "1"])
    total = re.search(r"\d[\d,]*(\.\d+)?", output)
    if not total or Decimal(total[0].replace(",", "")) * 100 != table.best_cents:
        sys.exit(f"gamblor's total is not {Decimal(table.best_cents) / 100}:\n{output}")
    return seconds, peak, "gamblor, read and plan"


def time_library(library: str, path: Path, table: Table) -> tuple[float, int, str]:
    read, total = READERS[library]
    seconds, peak, output = run(
        [sys.executable, "-c", SCRIPT.format(library=library, read=read, total=total), str(path)]
    )
    version, checking, cents = output.split()
    if int(cents) != table.cents:
        sys.exit(f"{library} summed the table to {cents} cents, not {table.cents}")
    return seconds - float(checking), peak, f"{library} {version}, read only"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--megabytes", type=int, default=1000)
    parser.add_argument("--places", type=int, default=100)
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "wide.csv"
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
            table = worker.submit(write_table, path, args.megabytes * 10**6, args.places).result()
        results = [min(time_gamblor(args.binary, path, table) for _ in range(args.runs))]
        results += [min(time_library(library, path, table) for _ in range(args.runs)) for library in READERS]
        size = path.stat().st_size / 1e6
    print(f"A wide CSV of {size:,.0f} MB: {table.numbers // args.places:,} steps of {args.places} places.\n")
    print("| program | seconds | beside gamblor | peak bytes a number |\n|---|--:|--:|--:|")
    for seconds, peak, name in results:
        print(f"| {name} | {seconds:.2f} | {seconds / results[0][0]:.1f}× | {peak / table.numbers:.1f} |")


if __name__ == "__main__":
    main()
