"""Runs the chosen rows, or all of them, and prints their tables."""

import argparse
import sys
import time
from collections.abc import Callable
from functools import partial

from . import (
    batch,
    counts,
    decoder_jobs,
    decoder_training,
    decoders,
    dense,
    dispatch,
    dispatch_scale,
    grid,
    growth,
    job,
    line,
    machine,
    page,
    race,
    record,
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
    "transitions-384": partial(decoder_training.transitions, 384, 1_000),
    "transitions-25": partial(decoder_training.transitions, 25, 10**5),
    "transitions-5": partial(decoder_training.transitions, 5, 10**6),
    **{f"fit-{states}": partial(decoder_training.fit, states) for states in (4, 16, 48)},
    "stream-384": partial(decoder_training.stream, 384, 5_000),
    "stream-25": partial(decoder_training.stream, 25, 10**5),
    "stream-5": partial(decoder_training.stream, 5, 10**6),
    "sequences-paths": decoder_jobs.batch_paths,
    "sequences-posteriors": decoder_jobs.batch_posteriors,
    "alignment": decoder_jobs.alignment,
    "alignment-noise": decoder_jobs.alignment_of_noise,
    "beats": decoder_jobs.beats,
    "tags": decoder_jobs.tags,
    "changing": decoder_jobs.changing,
    "short-calls": decoder_jobs.short_calls,
    **{f"line-{places}": partial(line.puzzle, places) for places in (1, 2, 9)},
    "batch": batch.puzzles,
    "job-year": job.year,
    "job-month": job.month,
    "prefer-late": counts.late,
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
    **{f"crf-{tags}": partial(decoder_training.crf, tags) for tags in (9, 50)},
    "dispatch-days": dispatch.two_days,
    "dispatch-arbitrage": dispatch.arbitrage,
    "dispatch-home": dispatch.home_year,
    "dispatch-selling": dispatch.selling_pays,
    "dispatch-store": dispatch.long_store,
    "dispatch-three": dispatch.three_loads,
    "dispatch-six-may": dispatch.six_loads_in_may,
    "dispatch-six-august": dispatch.six_loads_in_august,
    "scale-grid": scale.grid_memory,
    "scale-cells": scale.many_cells,
    "scale-places": scale.many_places,
    "scale-steps": scale.many_steps,
    "scale-decoders": decoder_jobs.memory,
    "scale-alignments": decoder_jobs.long_alignments,
    "scale-dispatch": dispatch_scale.ten_years,
    "counts": counts.large_counts,
    "growth": growth.tenfold,
    "growth-report": counts.report_growth,
    "catalogue": partial(script, "catalogue"),
    "csv": partial(script, "csv_read"),
}


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__, epilog=f"rows: {' '.join(ROWS)}")
    parser.add_argument("rows", nargs="*", metavar="ROW", help="a row's name, or how several names begin")
    parser.add_argument("--record", action="store_true", help="also write the figures to the manual and the README")
    arguments = parser.parse_args()
    for prefix in arguments.rows:
        if not any(name.startswith(prefix) for name in ROWS):
            parser.error(f"no row begins with {prefix}; the rows are {' '.join(ROWS)}")
    return arguments


def _chosen(prefixes: list[str]) -> list[str]:
    """The rows that the prefixes name. A row's whole name means that row alone."""
    starts = tuple(prefix for prefix in prefixes if prefix not in ROWS)
    return [name for name in ROWS if not prefixes or name in prefixes or name.startswith(starts)]


def _measure(name: str) -> Results:
    print(name, end=" ", file=sys.stderr, flush=True)
    began = time.monotonic()
    results = Results()
    ROWS[name](results)
    print(f"({time.monotonic() - began:.0f} s)", file=sys.stderr)
    return results


def main() -> None:
    arguments = _arguments()
    setup = machine.description()
    measured = []
    for name in _chosen(arguments.rows):
        measured.append(_measure(name))
        # Each row is recorded at once, so that a run which is interrupted keeps what it has measured.
        if arguments.record:
            record.update(name, record.Measurement(setup, measured[-1]), order=ROWS)
    print("", f"Measured on {setup}.", *page.sections(record.joined(measured)).values(), sep="\n\n")


if __name__ == "__main__":
    main()
