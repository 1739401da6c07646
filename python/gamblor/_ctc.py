"""Forced alignment, in torchaudio's conventions."""

import math
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _cells, _decoder, _native, _options, _values
from ._errors import InputError, NoLegalPlan
from ._options import ResourceOptions
from ._resources import resources
from ._values import Array


def forced_align(
    log_probs: ArrayLike,
    targets: ArrayLike,
    input_lengths: ArrayLike | None = None,
    target_lengths: ArrayLike | None = None,
    blank: int = 0,
    **options: Unpack[ResourceOptions],
) -> tuple[Array, Array]:
    """The likeliest CTC alignment of a transcript, as `torchaudio.functional.forced_align` gives it, on arrays.

    >>> labels, scores = forced_align(np.log([[0.1, 0.9], [0.2, 0.8], [0.4, 0.6], [0.1, 0.9]]), [1, 1])
    >>> labels.tolist(), np.exp(scores).round(1).tolist()
    ([1, 1, 0, 1], [0.9, 0.8, 0.4, 0.9])

    Args:
        log_probs: frames × labels, or batch × frames × labels.
        targets: the labels to be spelt, without blanks; or batch × those.
        input_lengths, target_lengths: how many frames and targets of each sequence count. By default all do.
        blank: the label that spells nothing.
        **options: `threads`, `memory` and `progress`, as for `plan`.

    Returns:
        Each frame's label, and that label's `log_probs`. Frames past a sequence's length have −1 and 0.

    Raises:
        InputError: for a wrong shape, NaN, a target that is the blank or no label, or too few frames.
        NoLegalPlan: if every alignment has a label of probability 0.

    Time is in proportion to frames × targets, and memory to the targets and the square root of the frames.
    """
    stated, logs = _options.stated(options, ResourceOptions.__annotations__), _decoder.unread("log_probs", log_probs)
    if len(logs.shape) not in (2, 3):
        raise InputError(f"`log_probs` must be frames × labels, or a batch of those, but has shape {logs.shape}")
    *batch, frames, columns = logs.shape
    given = np.asarray(_decoder.unread("targets", targets))
    spelt = _decoder.whole("targets", given, None)
    if spelt.ndim == 0 or list(spelt.shape[:-1]) != batch:
        wanted = f"{batch[0]} × targets" if batch else "one row of targets"
        raise InputError(f"`targets` has shape {spelt.shape}, but for `log_probs` of {logs.shape} it must be {wanted}")
    if (blank := _values.count("blank", blank)) >= columns:
        raise InputError(f"`blank` is {blank}, but the labels run from 0 to {columns - 1}")
    frame_counts = _lengths("input_lengths", input_lengths, batch, frames)
    target_counts = _lengths("target_lengths", target_lengths, batch, spelt.shape[-1])
    is_right = (np.arange(spelt.shape[-1]) >= target_counts[..., None]) | (spelt >= 0) & (spelt < columns) & (
        spelt != blank
    )
    if not is_right.all():
        raise _decoder.refuse(
            "targets", spelt, is_right, f"a label from 0 to {columns - 1}, and not the blank, {blank}"
        )

    holds_labels = given.dtype.kind == "i" and np.iinfo(given.dtype).max >= columns - 1
    labels = np.full((*batch, frames), -1, given.dtype if holds_labels else np.int64)
    scores = np.zeros(labels.shape, logs.dtype if logs.dtype.kind == "f" else np.float64)
    with resources(stated) as allowed:
        for index in np.ndindex(*batch):
            count, own = int(frame_counts[index]), spelt[index][: target_counts[index]]
            try:
                labels[index][:count], scores[index][:count] = _align(logs, index, count, own, blank, allowed)
            except (InputError, NoLegalPlan) as error:
                raise type(error)(f"sequence {index[0]}: {error}" if index else str(error)) from None
    return labels, scores


def _lengths(name: str, given: ArrayLike | None, batch: list[int], most: int) -> Array:
    if given is None:
        return np.full(batch, most)
    lengths = _decoder.whole(name, given)
    if lengths.ndim > 1 or lengths.size != math.prod(batch):
        raise InputError(f"`{name}` has shape {lengths.shape}, but must have one number for each sequence")
    if lengths.max(initial=0) > most:
        raise _decoder.refuse(name, lengths, lengths <= most, f"at most {most}")
    return lengths.reshape(batch)


def _align(
    logs: Any, index: tuple[int, ...], frames: int, targets: Array, blank: int, allowed: _native.Resources
) -> tuple[Array, Array]:
    if frames == 0:
        if needed := len(targets) + np.count_nonzero(np.diff(targets) == 0):
            raise InputError(f"there are no frames, but the targets need {needed}")
        return np.empty(0, np.uint32), np.empty(0)

    def rows(first: int, end: int) -> Array:
        block = np.array(np.asarray(logs[(*index, slice(first, end))]), np.float64, order="C")
        return _decoder.logarithms("log_probs", block, (*index, first, 0))

    table = _decoder.in_blocks(rows, frames, math.ceil(_cells.BLOCK_CELLS / logs.shape[-1]))
    return _native.forced_align(table, targets.tolist(), blank, allowed)
