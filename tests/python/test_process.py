"""How the package lives in a process: imports, threads, signals, forks and the command."""

import multiprocessing
import subprocess
import sys
import threading
import tomllib
from pathlib import Path

import numpy as np
import pytest

import gamblor

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and signals")


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True, timeout=120).stdout


def test_nothing_heavier_than_numpy_is_imported():
    code = """
import sys, numpy
before = set(sys.modules)
import gamblor
gamblor.plan([[1, 2]], edges=[(0, 1)]).to_json(), gamblor.viterbi([[1]], [[1]]), gamblor.plan_many([[[1]]])
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names - {"numpy"})
"""
    assert python(code).split() == ["gamblor"]


def test_the_package_declares_the_command():
    declared = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]["scripts"]["gamblor"]
    module, function = declared.split(":")
    # This is what the script that pip writes does.
    script = [sys.executable, "-c", f"import sys, {module}; sys.exit({module}.{function}())"]
    done = subprocess.run([*script, "plan", "examples/gamblor.txt", "--format", "synopsis"], capture_output=True)
    assert (done.returncode, done.stdout[:23]) == (0, b"winnings = 1745, n = 0,")
    assert subprocess.run([*script, "plan", "missing.csv"], capture_output=True).returncode == 2


@posix
@pytest.mark.parametrize(
    "call",
    [
        "gamblor.plan(cells, line=True, length=2000, threads=1)",
        "gamblor.plan(cells, line=True, length=2000)",
        "gamblor.regret(cells, line=True, length=500)",
        "gamblor.plan_many(cells.reshape(4, -1, 1000), line=True, length=1000)",
        "gamblor.viterbi_log(cells, -numpy.random.rand(1000, 1000), cells[0], max_moves=200)",
        "gamblor.Decoder(numpy.random.rand(1000, 1000), max_moves=20).posteriors(cells)",
    ],
)
def test_other_threads_run_and_ctrl_c_stops_long_work(call):
    # Each call takes many seconds. The thread that sends the signal can run only if the lock has been released.
    code = f"""
import os, signal, threading, time, numpy, gamblor
signal.signal(signal.SIGINT, signal.default_int_handler)
cells = numpy.random.rand(20_000, 1000)
threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
began = time.process_time()
try:
    {call}
except KeyboardInterrupt:
    print(time.process_time() - began < 4, gamblor.plan([[7]]).total)
"""
    assert python(code).split() == ["True", "7"]


def wide_total(_=None):
    return gamblor.plan(np.random.default_rng(0).integers(-9, 9, (64, 256, 256), np.int32), threads=2).total


@posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_worker_plans_after_its_parent_has_used_threads():
    expected = wide_total()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(wide_total).get(timeout=60) == expected


def test_threads_may_plan_from_one_converted_array_at_once():
    cells = np.asfortranarray(np.random.default_rng(0).integers(-9, 9, (40, 128, 128), np.int8))
    totals = []
    threads = [threading.Thread(target=lambda: totals.append(gamblor.plan(cells, threads=2).total)) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert totals == [gamblor.plan(cells.astype(np.int32, order="C")).total] * 3


def test_progress_shows_a_bar_only_when_asked(capsys):
    gamblor.plan([[1]])
    assert capsys.readouterr().err == ""
    gamblor.plan([[1]], progress=True)
    assert "100%" in capsys.readouterr().err
