"""The puzzle on a grid of 256 × 256 places and 2,048 steps, starting in the corner."""

import json
from typing import Any

import numpy as np

import gamblor

from . import arrays, grid_peers, machine
from .race import Peer, Race

SHAPE = (2048, 256, 256)


def check_json(table: arrays.Array, text: str) -> int:
    """The total of a plan that the command printed, once its route is known to earn it."""
    plan = json.loads(text)
    arrays.check_on_grid(table, plan["total"], np.array([int(entry["place"]) - 1 for entry in plan["route"]]))
    return int(plan["total"])


def whole_process() -> Race:
    path = arrays.saved(*SHAPE)

    def ours(threads: int) -> str:
        return machine.output(machine.BINARY, "plan", path, "--start", 1, "--format", "json", "--threads", threads)

    def verdict(text: str) -> int:
        return check_json(np.load(path, mmap_mode="r"), text) if text.startswith("{") else int(text.split()[0])

    plain = Peer("plain_grid.c", lambda: machine.output(machine.WORK / "plain_grid", path, *SHAPE))
    floor = Peer(
        "only reading the mapped file",
        lambda: int(machine.output(machine.WORK / "read_once", path)),
        expected=lambda: np.memmap(path, np.uint32, "r").sum(dtype=np.uint32),
    )
    return Race("grid 256 × 256, 2,048 steps, i32, whole process", ours, [plain, floor], verdict, two_threads=True)


def in_memory() -> Race:
    table = np.load(arrays.saved(*SHAPE))

    def ours(threads: int) -> Any:
        plan = gamblor.plan(table, start=0, threads=threads)
        return plan.total, plan.route

    def verdict(answer: Any) -> Any:
        arrays.check_on_grid(table, *answer)
        return answer[0]

    peers = [
        Peer("shifted arrays in NumPy", lambda: grid_peers.shifted_arrays(table)),
        Peer("numba, one-byte pointers", lambda: grid_peers.byte_pointers(table)),
        Peer("numba, with gamblor's checkpoints", lambda: grid_peers.checkpoints(table)),
        Peer("only reading the array", table.max, expected=lambda: 99),
    ]
    return Race("grid 256 × 256, 2,048 steps, i32, in memory", ours, peers, verdict, two_threads=True)
