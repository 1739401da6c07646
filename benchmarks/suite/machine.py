"""Where things are on this machine, what it is, and how work on it is timed."""

import os
import platform
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import psutil

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ["GAMBLOR_BINARY"])
WORK = Path(os.environ["BENCHMARK_DIR"])
CORES = sorted(os.sched_getaffinity(0))
TURNS = 6
TURN_SECONDS = 0.25


def _processor(field: str) -> str:
    lines = (line.partition(":") for line in Path("/proc/cpuinfo").read_text().splitlines())
    return next((value.strip() for name, _, value in lines if name.strip() == field), "")


def vectors() -> str:
    """The widest vector instructions that the processor has."""
    flags = _processor("flags").split() + _processor("Features").split()
    names = {"avx512f": "AVX-512", "avx2": "AVX2", "asimd": "NEON"}
    return next((name for flag, name in names.items() if flag in flags), "SSE")


def description() -> str:
    """The machine, and the versions of gamblor, its compilers and its peers."""
    processor = _processor("model name") or platform.machine()
    if _processor("cpu family"):
        processor += f" (family {_processor('cpu family')}, model {_processor('model')})"
    compilers = [f"rustc {output('rustc', '--version').split()[1]}", output("cc", "--version").splitlines()[0]]
    packages = [f"{name} {version(name)}" for name in ("numpy", "numba", "librosa", "hmmlearn", "scipy")]
    return (
        f"{processor} with {vectors()}, {len(CORES)} cores and "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB of memory, under {platform.system()}, "
        f"with {output(BINARY, '--version')}, {', '.join(compilers)}, "
        f"Python {platform.python_version()}, {', '.join(packages)}"
    )


@contextmanager
def cores(count: int) -> Iterator[None]:
    """Keeps this thread, and the threads and processes that it starts, on that many cores."""
    os.sched_setaffinity(0, CORES[-count:])
    try:
        yield
    finally:
        os.sched_setaffinity(0, CORES)


def _turns(seconds: float) -> int:
    """How many turns a work gets, if one run takes this long."""
    if seconds > 5:
        return 2
    return 3 if seconds > 1 else TURNS


def fastest_of(*works: tuple[Callable[[], Any], int]) -> list[tuple[float, Any]]:
    """For each work and its number of cores, the least time in seconds, and the answer.

    The works take turns, so that a slow spell of a shared machine falls on all alike. Each has at least three turns, so
    that compiling and cold caches do not count, unless a run takes over five seconds.
    """
    times: list[list[float]] = [[] for _ in works]
    answers: list[Any] = [None] * len(works)
    for turn in range(TURNS):
        for index, (work, threads) in enumerate(works):
            if turn >= 2 and turn >= _turns(min(times[index])):
                continue
            with cores(threads):
                until = time.perf_counter() + TURN_SECONDS
                while (began := time.perf_counter()) < until:
                    answers[index] = work()
                    times[index].append(time.perf_counter() - began)
    return [(min(its), answer) for its, answer in zip(times, answers, strict=True)]


def output(*command: object) -> str:
    """What a command prints. It must succeed."""
    done = subprocess.run([str(word) for word in command], capture_output=True, encoding="utf-8", check=False)
    require(done.returncode == 0, f"{command} ended with status {done.returncode}:\n{done.stderr}")
    return done.stdout.strip()


def require(holds: object, otherwise: str) -> None:
    """Ends the run unless a check holds: the time of a wrong answer is worth nothing."""
    if not holds:
        raise RuntimeError(otherwise)
