"""Hidden Markov models in f64. Every decoder is given librosa's probabilities, and its whole call is timed."""

from collections.abc import Callable
from typing import Any
from unittest import mock

import librosa
import numpy as np
from hmmlearn import _hmmc

import gamblor

from .arrays import Array
from .race import Peer, Race

STATES = 384
STEPS = 5_000
PITCHES = {"fmin": librosa.note_to_hz("C2"), "fmax": librosa.note_to_hz("C7")}


def _hmmlearn(prob: Array, transition: Array) -> Any:
    """The compiled routine that hmmlearn's `decode` calls, without the checks around it."""
    return _hmmc.viterbi(np.full(len(prob), 1 / len(prob)), transition, np.log(prob.T, order="C"))[1]


def decoding(work: str, weights: Array, steps: int, *, two_threads: bool = False) -> Race:
    """Random probabilities under transitions in proportion to `weights`. With `both`, hmmlearn too must be beaten."""
    prob = np.random.default_rng(2).random((len(weights), steps))
    transition = weights / weights.sum(axis=1, keepdims=True)
    peers = [
        Peer("librosa", lambda: librosa.sequence.viterbi(prob, transition)),
        Peer("hmmlearn", lambda: _hmmlearn(prob, transition)),
    ]
    return Race(
        work, lambda threads: gamblor.viterbi(prob, transition, threads=threads), peers, two_threads=two_threads
    )


def _weights(states: int) -> Array:
    return np.random.default_rng(3).random((states, states))


def sticky_model() -> Race:
    """It stays nine times in ten, and each other transition has a weight of its own."""
    return decoding("384 states, 5,000 steps, sticky", _weights(STATES) + 4.5 * STATES * np.eye(STATES), STEPS)


def unprunable_model() -> Race:
    """Some states are entered far less often than others, so nearly every state might be the best way into one."""
    weights = _weights(STATES) * np.logspace(0, -12, STATES)
    return decoding("384 states, 5,000 steps, nothing prunes", weights, STEPS, two_threads=True)


def band() -> Race:
    return decoding("384 states, 5,000 steps, a band of 51", librosa.sequence.transition_local(STATES, 51), STEPS)


def few_states(states: int) -> Race:
    weights = _weights(states) + states * np.eye(states)
    return decoding(f"{states} states, 10⁶ steps", weights, 10**6)


def binary() -> Race:
    prob = np.random.default_rng(2).random((88, 30_000))
    transition = librosa.sequence.transition_loop(2, 0.9)
    peer = Peer("librosa", lambda: librosa.sequence.viterbi_binary(prob, transition))
    work = "`viterbi_binary`, 88 labels, 30,000 steps"
    return Race(work, lambda threads: gamblor.viterbi_binary(prob, transition, threads=threads), [peer])


def _melody() -> Array:
    """Thirty seconds of notes and rests, in a little noise."""
    generator = np.random.default_rng(4)
    rate = 22_050
    hertz = np.repeat(librosa.midi_to_hz(generator.integers(48, 80, 120)), rate // 4)
    sounding = np.repeat(generator.random(120) < 0.8, rate // 4)
    return np.asarray(sounding * np.sin(2 * np.pi * np.cumsum(hertz) / rate) + generator.normal(0, 0.02, len(hertz)))


def pyin_decoder() -> Race:
    with mock.patch("librosa.sequence.viterbi", wraps=librosa.sequence.viterbi) as spy:
        librosa.pyin(_melody(), **PITCHES)
    args, options = spy.call_args

    def call(decoder: Callable[..., Any], **more: int) -> Any:
        return decoder(*args, **options, **more)

    work = "the call that pyin makes, {:,} states, {:,} steps".format(*args[0].shape[-2:])
    peer = Peer("librosa", lambda: call(librosa.sequence.viterbi))
    return Race(work, lambda threads: call(gamblor.viterbi, threads=threads), [peer])


def pyin_whole() -> Race:
    melody = _melody()

    def pitches() -> Any:
        return librosa.pyin(melody, **PITCHES)[0]

    def patched(_threads: int) -> Any:
        with gamblor.patch_librosa():
            return pitches()

    return Race("all of pyin, 30 s of sound", patched, [Peer("librosa", pitches)])
