"""A conditional random field as a torch module. Importing this imports torch."""

from typing import Any, Literal

import numpy as np
import torch
from numpy.typing import ArrayLike

from ._errors import InputError, NoLegalPlan, ShapeError
from ._hmm import tensors
from ._hmm.decoder import Decoder
from ._values import Array

__all__ = ["CRF"]


class CRF(torch.nn.Module):  # type: ignore[misc]
    """A linear-chain CRF with the constructor, the parameters, `forward` and `decode` of pytorch-crf, and with rules.

    Only sequences of tags that obey the rules count, in the loss as well as in `decode`. The work is done on the CPU in
    doubles, wherever the tensors are. The gradients are the posteriors of a `Decoder`; there are no second derivatives.

    Args:
        num_tags: how many tags there are.
        batch_first: whether the inputs are batch × steps, rather than steps × batch.
        allowed: booleans, from × to: which tag may follow which.
        allowed_start, allowed_end: a boolean for each tag: whether a sequence may begin with it, or end with it.
        min_stay, max_stay, strict, max_moves, as_given, threads, memory: as for `Decoder`.
    """

    def __init__(
        self,
        num_tags: int,
        batch_first: bool = False,
        *,
        allowed: ArrayLike | None = None,
        allowed_start: ArrayLike | None = None,
        allowed_end: ArrayLike | None = None,
        min_stay: ArrayLike | None = None,
        max_stay: ArrayLike | None = None,
        strict: bool = False,
        max_moves: int | None = None,
        as_given: bool = False,
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> None:
        if num_tags <= 0:
            raise InputError(f"invalid number of tags: {num_tags}")
        super().__init__()
        self.num_tags = num_tags
        self.batch_first = batch_first
        self.allowed = _mask("allowed", allowed, (num_tags, num_tags))
        self.allowed_start = _mask("allowed_start", allowed_start, (num_tags,))
        self.allowed_end = _mask("allowed_end", allowed_end, (num_tags,))
        self._options: dict[str, Any] = {
            "min_stay": min_stay,
            "max_stay": max_stay,
            "strict": strict,
            "max_moves": max_moves,
            "threads": threads,
            "memory": memory,
        }
        # The rules are checked once, here. Learnt scores are never a mistake, whatever they look like.
        Decoder(self.allowed, as_given=as_given, **self._options)
        self.start_transitions = torch.nn.Parameter(torch.empty(num_tags))
        self.end_transitions = torch.nn.Parameter(torch.empty(num_tags))
        self.transitions = torch.nn.Parameter(torch.empty(num_tags, num_tags))
        self.reset_parameters()

    def reset_parameters(self) -> None:
        """Draws each parameter uniformly from −0.1 to 0.1."""
        for parameter in self.start_transitions, self.end_transitions, self.transitions:
            torch.nn.init.uniform_(parameter, -0.1, 0.1)

    def __repr__(self) -> str:
        return f"{type(self).__name__}(num_tags={self.num_tags})"

    def decoder(self) -> Decoder:
        """A decoder of the present parameters and the rules, for posteriors, the n best or samples."""
        return Decoder(
            np.where(self.allowed, tensors.to_array(self.transitions), -np.inf),
            np.where(self.allowed_start, tensors.to_array(self.start_transitions), -np.inf),
            log_final=np.where(self.allowed_end, tensors.to_array(self.end_transitions), -np.inf),
            as_given=True,
            **self._options,
        )

    def forward(
        self,
        emissions: torch.Tensor,
        tags: torch.Tensor,
        mask: torch.Tensor | None = None,
        reduction: Literal["none", "sum", "mean", "token_mean"] = "sum",
    ) -> torch.Tensor:
        """The log likelihood of the tags. Its negative is the loss.

        Args:
            emissions: steps × batch × tags; or batch × steps × tags, if `batch_first`.
            tags, mask: the same without the last axis. The steps that the mask turns off are left out.
            reduction: one number for each sequence, their sum, their mean, or the mean for each step.

        Raises:
            InputError: for a wrong shape, NaN, or tags that break the rules.
        """
        if reduction not in ("none", "sum", "mean", "token_mean"):
            raise InputError(f"invalid reduction: {reduction}")
        emissions, is_on = self._by_sequence(emissions, mask, tags)
        gold = tensors.to_array(tags if self.batch_first else tags.T)[is_on]
        parameters = self.transitions, self.start_transitions, self.end_transitions
        likelihoods = _LogLikelihood.apply(emissions, *parameters, _Batch(self.decoder(), emissions, is_on, gold))
        if reduction == "none":
            return likelihoods
        return likelihoods.sum() / {"sum": 1, "mean": len(is_on), "token_mean": len(gold)}[reduction]

    def decode(self, emissions: torch.Tensor, mask: torch.Tensor | None = None) -> list[list[int]]:
        """The best tags of each sequence, for the steps that the mask leaves on.

        Raises:
            NoLegalPlan: if no tags of a sequence obey the rules.
        """
        emissions, is_on = self._by_sequence(emissions, mask)
        lengths = is_on.sum(axis=1)
        log_prob = tensors.to_array(emissions)[is_on]
        decoder = self.decoder()
        scores, tags = decoder.viterbi(log_prob, lengths)
        firsts = np.cumsum(lengths) - lengths
        for sequence in np.flatnonzero(scores == -np.inf):
            try:
                decoder.viterbi(log_prob[firsts[sequence] :][: lengths[sequence]])
            except NoLegalPlan as error:
                error.args = (f"sequence {sequence}: {error}",)
                raise
        return [tags[first : first + length].tolist() for first, length in zip(firsts, lengths, strict=True)]

    def _by_sequence(
        self, emissions: torch.Tensor, mask: torch.Tensor | None, tags: torch.Tensor | None = None
    ) -> tuple[torch.Tensor, Array]:
        """The emissions with the batch first, and which of their steps are on. The refusals are pytorch-crf's."""
        if emissions.dim() != 3:
            raise ShapeError(f"emissions must have dimension of 3, got {emissions.dim()}")
        if emissions.size(2) != self.num_tags:
            raise ShapeError(f"expected last dimension of emissions is {self.num_tags}, got {emissions.size(2)}")
        shape = tuple(emissions.shape[:2])
        for name, tensor in ("tags", tags), ("mask", mask):
            if tensor is not None and tuple(tensor.shape) != shape:
                found = tuple(tensor.shape)
                raise ShapeError(
                    f"the first two dimensions of emissions and {name} must match, got {shape} and {found}"
                )
        is_on = np.ones(shape, bool) if mask is None else tensors.to_array(mask) != 0
        if not self.batch_first:
            emissions = emissions.transpose(0, 1)
            is_on = is_on.T
        if is_on.shape[1] == 0 or not is_on[:, 0].all():
            raise InputError("mask of the first timestep must all be on")
        return emissions, is_on


def _mask(name: str, given: ArrayLike | None, shape: tuple[int, ...]) -> Array:
    if given is None:
        return np.ones(shape, bool)
    mask = tensors.to_array(given) if tensors.is_tensor(given) else np.asarray(given)
    if mask.shape != shape:
        raise ShapeError(f"`{name}` has shape {mask.shape}, but must have shape {shape}")
    # Scores such as 0 and −∞ would mean the opposite as booleans.
    if mask.dtype != bool and not (np.isin(mask, (0, 1)).all() and mask.any()):
        raise InputError(f"`{name}` must hold True for what is allowed, and False for what is not")
    return mask.astype(bool)


class _Batch:
    """The steps that are on, end to end, with their given tags."""

    def __init__(self, decoder: Decoder, emissions: torch.Tensor, is_on: Array, tags: Array) -> None:
        self.decoder = decoder
        self.is_on = is_on
        self.log_prob = tensors.to_array(emissions)[is_on]
        self.tags = tags.astype(np.int64)
        self.lengths = is_on.sum(axis=1)
        self.firsts = np.cumsum(self.lengths) - self.lengths

    def log_likelihoods(self, with_transitions: bool) -> Array:
        """It keeps the posteriors for the gradients."""
        scores = self.decoder.score(self.log_prob, self.tags, self.lengths)
        for sequence in np.flatnonzero(scores == -np.inf):
            raise InputError(f"the tags of sequence {sequence} are impossible under the CRF's rules and emissions")
        log_z, self.posteriors, *counts = self.decoder.posteriors(
            self.log_prob, self.lengths, transitions=with_transitions
        )
        self.counts = counts[0] if counts else None
        likelihoods: Array = scores - log_z
        return likelihoods

    def gradients(self, weights: Array) -> tuple[Array, Array | None, Array, Array]:
        """Of the weighted sum of the log likelihoods: for the emissions, the transitions, the starts and the ends.

        Each is what the given tags use, less what the model expects.
        """
        row_weights = np.repeat(weights, self.lengths)
        by_row = self.posteriors * -row_weights[:, None]
        by_row[np.arange(len(by_row)), self.tags] += row_weights
        emissions = np.zeros((*self.is_on.shape, by_row.shape[1]))
        emissions[self.is_on] = by_row
        lasts = self.firsts + self.lengths - 1
        transitions = (
            None if self.counts is None else self._given_counts(row_weights, lasts) - self._expected_counts(weights)
        )
        return emissions, transitions, by_row[self.firsts].sum(axis=0), by_row[lasts].sum(axis=0)

    def _given_counts(self, row_weights: Array, lasts: Array) -> Array:
        tags = self.posteriors.shape[1]
        rows = np.delete(np.arange(len(self.tags)), lasts)
        return np.bincount(self.tags[rows] * tags + self.tags[rows + 1], row_weights[rows], tags * tags).reshape(
            tags, tags
        )

    def _expected_counts(self, weights: Array) -> Any:
        """The counts are summed over the sequences, so with unequal weights each sequence is done again."""
        if (weights == weights[0]).all():
            return weights[0] * self.counts
        sequences = np.split(self.log_prob, self.firsts[1:])
        weighted = zip(weights, sequences, strict=True)
        return sum(weight * self.decoder.posteriors(log_prob, transitions=True)[2] for weight, log_prob in weighted)


class _LogLikelihood(torch.autograd.Function):  # type: ignore[misc]
    """The tensors are given so that autograd knows what the result depends on. The batch has their numbers."""

    @staticmethod
    def forward(
        context: Any,
        emissions: torch.Tensor,
        transitions: torch.Tensor,
        starts: torch.Tensor,
        ends: torch.Tensor,
        batch: _Batch,
    ) -> torch.Tensor:
        context.batch = batch
        context.kinds = [(tensor.device, tensor.dtype) for tensor in (emissions, transitions, starts, ends)]
        likelihoods = torch.from_numpy(batch.log_likelihoods(with_transitions=context.needs_input_grad[1]))
        return likelihoods.to(torch.promote_types(emissions.dtype, transitions.dtype)).to(emissions.device)

    @staticmethod
    @torch.autograd.function.once_differentiable  # type: ignore[untyped-decorator]
    def backward(context: Any, upstream: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        gradients = context.batch.gradients(tensors.to_array(upstream).astype(np.float64))
        wanted = zip(gradients, context.kinds, context.needs_input_grad, strict=False)
        converted = [
            torch.from_numpy(gradient).to(dtype).to(device) if is_needed else None
            for gradient, (device, dtype), is_needed in wanted
        ]
        return (*converted, None)
