"""Runs the chosen rows and prints their tables. A run of all of them also rewrites the manual's figures."""

import argparse
import sys
import time
from collections.abc import Callable
from functools import partial

from . import (
    batch,
    counts,
    decoder_jobs,
    decoders,
    dense,
    grid,
    growth,
    job,
    line,
    machine,
    page,
    race,
    scale,
    schedules,
    sparse,
    tariff,
)
from .page import Results

RACES: dict[str, Callable[[], race.Race]] = {
    "grid-process": grid.whole_process,
    "grid-array": grid.in_memory,
    "sparse": sparse.planar,
    "dense-dirichlet": dense.dirichlet,
    "dense-uniform": dense.uniform,
    "dense-sticky": decoders.sticky_model,
    "dense-unprunable": decoders.unprunable_model,
    "band": decoders.band,
    "pyin-decoder": decoders.pyin_decoder,
    "pyin-whole": decoders.pyin_whole,
    "states-2": partial(decoders.few_states, 2),
    "states-8": partial(decoders.few_states, 8),
    "gates-2": partial(decoder_jobs.gates, 2),
    "gates-8": partial(decoder_jobs.gates, 8),
    "binary": decoders.binary,
    "posteriors-384": partial(decoder_jobs.posteriors, 384, 1_000),
    "posteriors-25": partial(decoder_jobs.posteriors, 25, 10**5),
    "posteriors-5": partial(decoder_jobs.posteriors, 5, 10**6),
    "alignment": decoder_jobs.alignment,
    "beats": decoder_jobs.beats,
    "tags": decoder_jobs.tags,
    "changing": decoder_jobs.changing,
    "short-calls": decoder_jobs.short_calls,
    **{f"line-{places}": partial(line.puzzle, places) for places in (1, 2, 9)},
    "batch": batch.puzzles,
    "job-year": job.year,
    "job-month": job.month,
    "nights": schedules.nights,
    "nights-rested": schedules.rested_nights,
    "heat-pump": schedules.heat_pump,
    "billed-nights": tariff.billed_nights,
}


def script(name: str, results: Results) -> None:
    """Runs a benchmark that stands alone and prints its own table."""
    results.printed[name] = machine.output(sys.executable, machine.ROOT / f"benchmarks/{name}.py", machine.BINARY)


ROWS: dict[str, Callable[[Results], None]] = {
    **{name: partial(race.run, make) for name, make in RACES.items()},
    "scale-grid": scale.grid_memory,
    "scale-cells": scale.many_cells,
    "scale-places": scale.many_places,
    "scale-steps": scale.many_steps,
    "scale-decoders": decoder_jobs.memory,
    "counts": counts.large_counts,
    "growth": growth.tenfold,
    "catalogue": partial(script, "catalogue"),
    "csv": partial(script, "csv_read"),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__, epilog=f"rows: {' '.join(ROWS)}")
    parser.add_argument("rows", nargs="*", metavar="ROW", help="a row's name, or how several names begin")
    chosen = tuple(parser.parse_args().rows)
    for prefix in chosen:
        if not any(name.startswith(prefix) for name in ROWS):
            parser.error(f"no row begins with {prefix}; the rows are {' '.join(ROWS)}")

    results = Results()
    for name, row in ROWS.items():
        if name.startswith(chosen or ""):
            began = time.monotonic()
            print(name, end=" ", file=sys.stderr, flush=True)
            row(results)
            print(f"({time.monotonic() - began:.0f} s)", file=sys.stderr)
    print("", *page.sections(results).values(), sep="\n\n")
    if not chosen:
        page.rewrite(results)


if __name__ == "__main__":
    main()
