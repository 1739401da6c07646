"""The other jobs that people decode: confidences, alignment, beats, tags and maps. Each whole call is timed."""

import multiprocessing
import re
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from hmmlearn import _hmmc
from scipy import sparse, special

import gamblor

from . import decoder_loops, machine
from .arrays import Array
from .page import Results, duration
from .race import Peer, Race


def chain(states: int, steps: int) -> tuple[Array, Array, Array]:
    """Logarithms of observations, and the probabilities of transitions and of first states."""
    generator = np.random.default_rng(6)
    transition = (generator.dirichlet(np.ones(states), states) + np.eye(states)) / 2
    return np.log(generator.random((steps, states))), transition, np.full(states, 1 / states)


def scaled_sums(logs: Array, transition: Array, init: Array) -> tuple[float, Array]:
    """What hmmlearn's `score_samples` does, once it has the logarithms."""
    prob = np.exp(logs)
    log_z, forward, scales = _hmmc.forward_scaling(init, transition, prob)
    shares = forward * _hmmc.backward_scaling(init, transition, prob, scales)
    shares /= shares.sum(axis=1, keepdims=True)
    return log_z, shares


def posteriors(states: int, steps: int) -> Race:
    logs, transition, init = chain(states, steps)

    def ours(threads: int) -> Any:
        return gamblor.Decoder(np.log(transition), np.log(init), threads=threads).posteriors(logs)

    work = f"posteriors, {states} states, {steps:,} steps"
    peers = [Peer("hmmlearn's `scaling`", lambda: scaled_sums(logs, transition, init))]
    return Race(work, ours, peers, lambda answer: np.append(*answer), tolerance=1e-9)


def batch_paths() -> Race:
    logs, transition, init = chain(25, 2_000 * 100)
    lengths = np.full(2_000, 100)
    stack = np.log(transition)[None]

    def ours(threads: int) -> Any:
        return gamblor.Decoder(stack[0], np.log(init), threads=threads).viterbi(logs, lengths)[1]

    peer = Peer("a numba loop", lambda: decoder_loops.dense(logs, lengths, stack, np.log(init), np.zeros(25)))
    return Race("2,000 sequences of 100 steps, 25 states", ours, [peer], two_threads=True)


def batch_posteriors() -> Race:
    logs, transition, init = chain(25, 2_000 * 100)
    batch = logs.reshape(2_000, 100, 25)

    def ours(threads: int) -> Any:
        return gamblor.Decoder(np.log(transition), np.log(init), threads=threads).posteriors(batch)[1]

    peer = Peer("hmmlearn's `scaling`", lambda: np.stack([scaled_sums(each, transition, init)[1] for each in batch]))
    work = "posteriors of 2,000 sequences of 100 steps, 25 states"
    return Race(work, ours, [peer], two_threads=True, tolerance=1e-9)


def _speech(frames: int, tokens: int, wrong: float = 0) -> tuple[Array, Array]:
    """What a speech model gives for 32 labels: mostly blanks, a spike for each token, and noise.

    This share of the transcript is then made wrong.
    """
    generator = np.random.default_rng(7)
    targets = generator.integers(1, 32, tokens)
    logits = generator.standard_normal((frames, 32), np.float32)
    logits[:, 0] += 4
    logits[np.sort(generator.choice(frames, tokens, replace=False)), targets] += 7
    errors = generator.choice(tokens, round(wrong * tokens), replace=False)
    targets[errors] = (targets[errors] + generator.integers(0, 30, len(errors))) % 31 + 1
    return special.log_softmax(logits, axis=1), targets


def _noise(frames: int, tokens: int) -> tuple[Array, Array]:
    """Scores that say nothing of the transcript, so that hardly any cell can be dropped."""
    generator = np.random.default_rng(7)
    logits = generator.standard_normal((frames, 32), np.float32)
    return special.log_softmax(logits, axis=1), generator.integers(1, 32, tokens)


def _alignment(work: str, logs: Array, targets: Array) -> Race:
    peer = Peer("a numba loop over the reachable band", lambda: decoder_loops.align(logs, targets))
    return Race(work, lambda threads: gamblor.forced_align(logs, targets, threads=threads)[0], [peer])


def alignment() -> Race:
    return _alignment("CTC alignment, 20,000 frames, 5,000 tokens", *_speech(20_000, 5_000))


def alignment_of_noise() -> Race:
    return _alignment("CTC alignment of noise, 20,000 frames, 5,000 tokens", *_noise(20_000, 5_000))


def _beats() -> tuple[Array, sparse.csc_array, Array]:
    """A bar pointer, as in madmom: a state for each frame of a beat, at each tempo. It changes tempo between beats."""
    intervals = np.arange(28, 110)
    firsts = np.cumsum(intervals) - intervals
    within = np.setdiff1d(np.arange(intervals.sum()), firsts)
    change = np.exp(-100 * abs(intervals / intervals[:, None] - 1))
    change[change <= np.spacing(1)] = 0
    old, new = np.nonzero(change)
    weights = np.r_[np.zeros(len(within)), np.log((change / change.sum(axis=1, keepdims=True))[old, new])]
    transition = sparse.csc_array(
        (weights, (np.r_[within - 1, (firsts + intervals - 1)[old]], np.r_[within, firsts[new]]))
    )
    is_beat = np.concatenate([np.arange(interval) < interval / 16 for interval in intervals])
    beat = 0.2 * np.random.default_rng(8).random(12_000) + 0.7 * (np.arange(12_000) % 47 == 0)
    return np.log(np.c_[(1 - beat) / 15, beat]), transition, is_beat.astype(np.uint32)


def _track(logs: Array, transition: sparse.csc_array, emission: Array, threads: int) -> Array:
    return gamblor.Decoder(transition, emission=emission, threads=threads).viterbi(logs)[1]


def beats() -> Race:
    logs, transition, emission = _beats()
    edges = transition.indptr.astype(np.uint32), transition.indices.astype(np.uint32), transition.data
    peer = Peer("a numba loop", lambda: decoder_loops.sparse(logs, emission, *edges))
    return Race("a beat tracker, 5,617 states, 12,000 frames", partial(_track, logs, transition, emission), [peer])


def _dense(work: str, lengths: Array, stack: Array) -> Race:
    generator = np.random.default_rng(9)
    states = stack.shape[-1]
    logs = generator.normal(size=(lengths.sum(), states))
    (init, final) = generator.normal(size=(2, states))

    def ours(threads: int) -> Any:
        transition = stack if len(stack) > 1 else stack[0]
        return gamblor.viterbi_log(logs, transition, init, lengths, log_final=final, threads=threads)[1]

    return Race(work, ours, [Peer("a numba loop", lambda: decoder_loops.dense(logs, lengths, stack, init, final))])


def tags() -> Race:
    generator = np.random.default_rng(10)
    work = "10,000 sentences of 5 to 40 steps, 9 tags"
    return _dense(work, generator.integers(5, 41, 10_000), generator.normal(size=(1, 9, 9)))


def changing() -> Race:
    stack = np.random.default_rng(11).normal(size=(10**5, 8, 8))
    return _dense("8 states, 10⁵ changing matrices", np.array([len(stack) + 1]), stack)


def short_calls() -> Race:
    logs, transition, init = chain(5, 20)
    decoder = gamblor.Decoder(np.log(transition), np.log(init))
    calls = range(1_000)
    peer = Peer("hmmlearn's kernel", lambda: [_hmmc.viterbi(init, transition, logs)[1] for _ in calls])
    work = "1,000 calls of a `Decoder`, 5 states, 20 steps"
    return Race(work, lambda _threads: [decoder.viterbi(logs)[1] for _ in calls], [peer])


def gates(states: int) -> Race:
    """The rules are those that the best path obeys anyway, so the plain call checks the answer."""
    logs, transition, _ = chain(states, 10**6)
    decode = partial(gamblor.viterbi_log, logs, np.log(transition))
    path = decode()[1]
    rules = {"end": path[-1], "pin": {step: path[step] for step in range(0, len(path), 10**5)}}
    peer = Peer("the same without them", lambda: decode(threads=1)[1])
    return Race(
        f"{states} states, 10⁶ steps, with `end` and `pin`", lambda threads: decode(**rules, threads=threads)[1], [peer]
    )


def _bytes(field: str) -> int:
    return 1024 * int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def _measured(call: Callable[[], Any]) -> tuple[float, int, Any]:
    held = _bytes("VmRSS")
    began = time.perf_counter()
    answer = call()
    return time.perf_counter() - began, _bytes("VmHWM") - held, answer


def _aligning(make: Callable[[], tuple[Array, Array]]) -> tuple[float, int]:
    logs, targets = make()
    seconds, peak, (labels, scores) = _measured(lambda: gamblor.forced_align(logs, targets, threads=1))
    spelt = [span.token for span in gamblor.merge_tokens(labels, scores)]
    machine.require(np.array_equal(spelt, targets), "the labels do not spell the targets")
    best = decoder_loops.alignment_score(logs, targets)
    machine.require(scores.cumsum(dtype=np.float64)[-1] == best, "the alignment is not the best")
    return seconds, peak


def _streaming() -> tuple[float, int]:
    """One block of rows comes again and again, so the states of each block but the first and the last are alike."""
    logs, transition, init = chain(5, 10**4)
    decoder = gamblor.Decoder(np.log(transition), np.log(init))
    first, middle, last = decoder.viterbi(np.tile(logs, (3, 1)))[1].reshape(3, -1)

    def sum_of_states() -> int:
        stream = decoder.stream()
        return int(sum(stream.push(logs).sum() for _ in range(10**4)) + stream.finish().sum())

    seconds, peak, total = _measured(sum_of_states)
    machine.require(total == first.sum() + (10**4 - 2) * middle.sum() + last.sum(), "the states are not the best")
    return seconds, peak


def _tracking() -> tuple[float, int]:
    seconds, peak, path = _measured(partial(_track, *_beats(), 1))
    machine.require(np.median(np.diff(np.flatnonzero(np.diff(path) != 1))) == 47, "the beat is every 47 frames")
    return seconds, peak


def memory(results: Results) -> None:
    _add_peaks(
        results,
        {
            "CTC alignment, 20,000 frames, 5,000 tokens": partial(_aligning, partial(_speech, 20_000, 5_000)),
            "a beat tracker, 5,617 states, 12,000 frames": _tracking,
            "a stream of 10⁸ rows, 5 states": _streaming,
        },
    )


def long_alignments(results: Results) -> None:
    work = "CTC alignment, 180,000 frames, 45,000 tokens"
    _add_peaks(
        results,
        {
            f"{work}, 2% of them wrong": partial(_aligning, partial(_speech, 180_000, 45_000, wrong=0.02)),
            f"{work}, of noise": partial(_aligning, partial(_noise, 180_000, 45_000)),
        },
    )


def _add_peaks(results: Results, measures: dict[str, Callable[[], tuple[float, int]]]) -> None:
    """The time of each call, and what it adds to the peak of a fresh process."""
    for work, measure in measures.items():
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            seconds, peak = process.submit(measure).result()
        cells = [duration(seconds), f"{peak / 1e6:,.0f} MB beside Python and the input"]
        results.scale.append([f"{work}; the call alone", *cells])
