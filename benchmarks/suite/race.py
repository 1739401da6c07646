"""One piece of work, done by gamblor and by its peers."""

import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from . import machine
from .page import Comparison, Results, Speedup


@dataclass
class Peer:
    """Another program for the same work."""

    name: str
    run: Callable[[], Any]
    #: For a program that only reads the input, to show a floor: the answer that it must give instead of ours.
    expected: Callable[[], Any] | None = None


@dataclass
class Race:
    work: str
    #: gamblor's call, given the number of threads.
    ours: Callable[[int], Any]
    peers: list[Peer]
    #: Checks an answer, outside the timing, and gives what all answers must have in common.
    verdict: Callable[[Any], Any] = lambda answer: answer
    #: Whether it is timed on two threads as well.
    two_threads: bool = False
    #: The relative difference allowed between verdicts, where sums of doubles are taken in different orders.
    tolerance: float = 0


def run(make: Callable[[], Race], results: Results) -> None:
    race = make()
    counts = [1, 2] if race.two_threads and len(machine.CORES) > 1 else [1]
    works = [(partial(race.ours, count), count) for count in counts]
    (ours, answer), *others = machine.fastest_of(*works, *((peer.run, 1) for peer in race.peers))
    verdict = race.verdict(answer)

    def agree(who: str, theirs: Any, expected: Any = verdict) -> None:
        same = np.allclose(theirs, expected, rtol=race.tolerance, atol=0, equal_nan=True)
        machine.require(same and np.shape(theirs) == np.shape(expected), f"{who} gives {theirs}, not {expected}")

    narrow = None
    if machine.vectors() == "AVX-512":
        # The instruction set is chosen once in a process.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            narrow, theirs = process.submit(_with_avx2, make).result()
        agree("AVX2", theirs)

    if race.two_threads and len(counts) > 1:
        two, answer = others.pop(0)
        agree("the run on two threads", race.verdict(answer))
        results.threads.append(Speedup(race.work, ours, two))

    for peer, (seconds, answer) in zip(race.peers, others, strict=True):
        if peer.expected:
            agree(peer.name, answer, peer.expected())
        else:
            agree(peer.name, race.verdict(answer))
        results.speed.append(Comparison(race.work, peer.name, seconds, ours, narrow, bool(peer.expected)))


def _with_avx2(make: Callable[[], Race]) -> tuple[float, Any]:
    os.environ["GAMBLOR_VECTORS"] = "avx2"
    race = make()
    [(seconds, answer)] = machine.fastest_of((partial(race.ours, 1), 1))
    return seconds, race.verdict(answer)
