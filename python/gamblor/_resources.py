"""Threads, memory and the progress bar."""

import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from . import _native, _values

#: With fewer, starting a thread costs more than it saves.
_BLOCKS_A_THREAD = 8


class _Bar:
    """One line on standard error, drawn over itself, which terminals and notebooks both understand."""

    WIDTH = 30

    def __init__(self) -> None:
        self.task = "planning"
        self.began = time.monotonic()
        self.is_open = True

    def __call__(self, task: str, done: int, total: int) -> None:
        if task != self.task:
            self.task = task
            self.began = time.monotonic()
        if self.is_open and 0 < done <= total:
            left = f"{(time.monotonic() - self.began) * (total - done) / done:.0f} s left" if done < total else ""
            bar = "#" * (self.WIDTH * done // total)
            print(
                f"\r{task:>12} [{bar:{self.WIDTH}}] {done / total:4.0%} {left:14}", end="", file=sys.stderr, flush=True
            )

    def close(self) -> None:
        """A plan keeps its watcher for later work, which must draw nothing."""
        self.is_open = False
        print(file=sys.stderr)


@contextmanager
def resources(options: Mapping[str, Any]) -> Iterator[_native.Resources]:
    """What the work within the block may use."""
    threads = _values.count("threads", options.get("threads", 0))
    memory = options.get("memory")
    if memory is not None and not isinstance(memory, str):
        memory = str(_values.count("memory", memory))
    if not _values.flag("progress", options.get("progress")):
        yield _native.Resources(threads, memory, None)
        return
    bar = _Bar()
    try:
        yield _native.Resources(threads, memory, bar)
        bar(bar.task, 1, 1)
    finally:
        bar.close()


def share(work: Callable[[int], None], blocks: range, threads: int) -> None:
    """Does NumPy work on each block, on up to `threads` threads, or on every core for 0."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    threads = max(min(threads or cores, len(blocks) // _BLOCKS_A_THREAD), 1)

    def take(turn: int) -> None:
        for block in blocks[turn * len(blocks) // threads : (turn + 1) * len(blocks) // threads]:
            work(block)

    if threads == 1:
        take(0)
        return
    from concurrent.futures import ThreadPoolExecutor

    # A pool that outlived the call would be left without its threads in a forked child.
    with ThreadPoolExecutor(threads - 1) as pool:
        others = pool.map(take, range(1, threads))
        take(0)
        list(others)
