"""Training and streams: hmmlearn's `fit`, a CRF's gradient, expected transitions, and rows that come in blocks."""

import importlib.util
import sys
from functools import partial
from typing import Any

import numpy as np
from hmmlearn import _hmmc, hmm
from threadpoolctl import threadpool_limits

import gamblor

from . import machine, race
from .arrays import Array
from .decoder_jobs import chain
from .page import Results
from .race import Peer, Race


def _gaussian_samples(states: int, steps: int) -> tuple[Array, Array]:
    """Points in a plane that stay near one centre for about ten steps, and a rough guess at the centres."""
    generator = np.random.default_rng(12)
    centres = 5 * generator.normal(size=(states, 2))
    visits = generator.integers(states, size=steps)
    path = visits[np.cumsum(generator.random(steps) < 0.1)]
    return centres[path] + generator.normal(size=(steps, 2)), centres + generator.normal(size=(states, 2))


def fit(states: int) -> Race:
    """The means are given, so that k-means is not what is timed. hmmlearn draws the other first parameters."""
    samples, means = _gaussian_samples(states, 10_000)

    def fitted(implementation: str) -> Array:
        model = hmm.GaussianHMM(
            states, n_iter=5, tol=-np.inf, init_params="stc", random_state=0, implementation=implementation
        )
        model.means_ = means.copy()
        with threadpool_limits(1):
            model.fit(samples)
        return np.concatenate([model.startprob_, model.transmat_, model.means_, model.covars_], axis=None)

    def ours(_threads: int) -> Array:
        with gamblor.patch_hmmlearn():
            return fitted("log")

    peers = [Peer("hmmlearn", partial(fitted, "log")), Peer("hmmlearn's `scaling`", partial(fitted, "scaling"))]
    work = f"`GaussianHMM.fit`, {states} states, 10,000 steps, 5 rounds"
    # The tolerance is relative, and many probabilities are next to 0.
    return Race(work, ours, peers, lambda parameters: 1 + abs(parameters), tolerance=1e-8)


def _crf_race(tags: int) -> Race:
    import torch
    import torchcrf

    torch.set_num_threads(1)
    torch.manual_seed(0)
    emissions = torch.randn(40, 64, tags, requires_grad=True)
    gold = torch.randint(tags, (40, 64))
    theirs = torchcrf.CRF(tags)
    ours = gamblor.torch.CRF(tags, threads=1)
    ours.load_state_dict(theirs.state_dict())

    def loss_and_gradients(crf: Any) -> Any:
        loss = -crf(emissions, gold, reduction="mean")
        return loss, *torch.autograd.grad(loss, [emissions, *crf.parameters()])

    def verdict(tensors: Any) -> Array:
        return 1 + np.abs(np.concatenate([tensor.detach().numpy() for tensor in tensors], axis=None))

    work = f"a CRF's loss and gradient, 64 sentences of 40 words, {tags} tags"
    peer = Peer("pytorch-crf", partial(loss_and_gradients, theirs))
    # pytorch-crf sums in f32.
    return Race(work, lambda _threads: loss_and_gradients(ours), [peer], verdict, tolerance=1e-4)


def crf(tags: int, results: Results) -> None:
    if importlib.util.find_spec("torchcrf") is None:
        print("is left out: install torch and pytorch-crf", end=" ", file=sys.stderr)
        return
    race.run(partial(_crf_race, tags), results)


def transitions(states: int, steps: int) -> Race:
    logs, transition, init = chain(states, steps)
    prob = np.exp(logs)
    _, forward, scales = _hmmc.forward_scaling(init, transition, prob)
    backward = _hmmc.backward_scaling(init, transition, prob, scales)
    counts = _hmmc.compute_scaling_xi_sum(forward, transition, backward, prob)

    def posteriors(threads: int, *, transitions: bool) -> Any:
        decoder = gamblor.Decoder(np.log(transition), np.log(init), threads=threads)
        return decoder.posteriors(logs, transitions=transitions)

    def verdict(answer: Any) -> Any:
        for ours in answer[2:]:
            machine.require(np.allclose(ours, counts, rtol=1e-9, atol=0), "the transitions are not hmmlearn's")
        return answer[1]

    peer = Peer("the same without them", partial(posteriors, 1, transitions=False))
    work = f"posteriors with transitions, {states} states, {steps:,} steps"
    return Race(work, partial(posteriors, transitions=True), [peer], verdict)


def stream(states: int, steps: int) -> Race:
    logs, transition, init = chain(states, steps)
    decoder = gamblor.Decoder(np.log(transition), np.log(init), threads=1)

    def ours(_threads: int) -> Array:
        live = decoder.stream()
        decided = [live.push(logs[first : first + 100]) for first in range(0, steps, 100)]
        return np.concatenate([*decided, live.finish()])

    peer = Peer("`viterbi` on the whole", lambda: decoder.viterbi(logs)[1])
    return Race(f"a stream in blocks of 100 rows, {states} states, {steps:,} steps", ours, [peer])
