"""Forced alignment, in torchaudio's conventions."""

from dataclasses import dataclass, replace
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from .. import _native, _options
from .._errors import InputError, ShapeError
from .._options import ResourceOptions
from .._resources import resources
from .._values import Array
from . import arrays, rules, tensors
from .observations import Observations


def forced_align(
    log_probs: Any,
    targets: Any,
    input_lengths: ArrayLike | None = None,
    target_lengths: ArrayLike | None = None,
    blank: int = 0,
    **options: Unpack[ResourceOptions],
) -> Any:
    """The likeliest CTC alignment of a transcript, as `torchaudio.functional.forced_align` gives it.

    >>> labels, scores = forced_align(np.log([[0.1, 0.9], [0.2, 0.8], [0.4, 0.6], [0.1, 0.9]]), [1, 1])
    >>> labels.tolist(), np.exp(scores).round(1).tolist()
    ([1, 1, 0, 1], [0.9, 0.8, 0.4, 0.9])

    Args:
        log_probs: frames × labels; batch × frames × labels; or a ragged list of clips. A tensor gives tensors back.
        targets: the labels to be spelt, without blanks; or those of each clip, padded or as a ragged list.
        input_lengths, target_lengths: how many frames and targets of each clip count. By default all do.
        blank: the label that spells nothing.
        **options: `threads`, `memory` and `progress`, as for `plan`.

    Returns:
        Each frame's label, and that label's `log_probs`. Frames past a clip's length have −1 and 0. Among several
        clips, one that cannot be aligned has −1 and −∞, and does not stop the rest.

    Raises:
        InputError: for a wrong shape, NaN, a target that is the blank or no label, or a lone clip with too few frames.
        NoLegalPlan: if every alignment of a lone clip has a label of probability 0.

    Time is at most in proportion to frames × targets, and far less for peaked scores and a good transcript.
    """
    stated = _options.stated(options, ResourceOptions.__annotations__)
    clips, score_type = _clips(log_probs, input_lengths)
    transcripts, label_type = _transcripts(targets, target_lengths, clips)
    clips = replace(clips, require_paths=len(transcripts) == 1)
    with resources(stated) as allowed:
        labels, scores = _native.forced_align(clips, transcripts, rules.count("blank", blank), allowed)
    holds_labels = label_type.kind == "i" and np.iinfo(label_type).max >= clips.shape[-1] - 1
    labels = labels.astype(label_type if holds_labels else np.int64)
    scores = scores.astype(score_type if score_type.kind == "f" else np.float64)
    return tensors.like(log_probs, clips.by_step(labels)), tensors.like(
        log_probs, clips.by_step(scores), keeps_type=True
    )


def _clips(log_probs: Any, lengths: ArrayLike | None) -> tuple[Observations, np.dtype[Any]]:
    """The clips, and the type of their scores."""
    if arrays.is_ragged(log_probs):
        parts = [arrays.in_memory(f"log_probs[{at}]", part) for at, part in enumerate(log_probs)]
        if all(part.ndim != 2 for part in parts):
            raise ShapeError("`log_probs` must have rows of equal length")
        if lengths is not None:
            raise InputError("`log_probs` is a ragged list of clips, so it takes no `input_lengths`")
        return Observations.of_ragged("log_probs", parts), np.result_type(*{part.dtype for part in parts})
    array = arrays.unread("log_probs", log_probs)
    if len(array.shape) not in (2, 3):
        raise ShapeError(f"`log_probs` must be frames × labels, or a batch of those, but has shape {array.shape}")
    clips = Observations.of_array("log_probs", array)
    if lengths is None:
        return clips, array.dtype
    count = 1 if clips.padded is None else clips.padded
    frames = _lengths("input_lengths", lengths, [array.shape[-2]] * count)
    return replace(clips, lengths=arrays.indexes(frames), padded=count), array.dtype


def _transcripts(targets: Any, lengths: ArrayLike | None, clips: Observations) -> tuple[list[Array], np.dtype[Any]]:
    """The targets of each clip, and their type."""
    has_rows = len(clips.shape) == 3 or clips.is_ragged
    if has_rows and arrays.is_ragged(targets):
        rows = [arrays.vector(f"targets[{at}]", row) for at, row in enumerate(targets)]
        label_type = max(rows, key=len).dtype
    else:
        array = arrays.in_memory("targets", targets)
        if array.ndim != 1 + has_rows:
            wanted = "a row of targets for each clip" if has_rows else "one row of targets"
            raise ShapeError(f"`targets` has shape {array.shape}, but for these `log_probs` it must be {wanted}")
        rows = list(array) if has_rows else [array]
        label_type = array.dtype
    if lengths is not None:
        counts = _lengths("target_lengths", lengths, [len(row) for row in rows])
        rows = [row[:count] for row, count in zip(rows, counts, strict=True)]
    return [arrays.indexes(arrays.whole("targets", row, None)) for row in rows], label_type


def _lengths(name: str, given: ArrayLike, most: list[int]) -> Array:
    """Python cuts the arrays by these, so it checks them."""
    lengths = arrays.whole(name, given)
    if lengths.ndim > 1 or lengths.size != len(most):
        raise ShapeError(f"`{name}` has shape {lengths.shape}, but must have one number for each clip")
    lengths = lengths.ravel()
    if not (fits := lengths <= most).all():
        raise arrays.refuse(name, lengths, fits, f"at most {most[fits.argmin()]}")
    return lengths


@dataclass
class TokenSpan:
    """The frames of one token, as in torchaudio. Its length is the number of frames."""

    token: int
    #: Its first frame.
    start: int
    #: The frame after its last.
    end: int
    #: The mean score of its frames.
    score: float

    def __len__(self) -> int:
        return self.end - self.start


def merge_tokens(labels: Any, scores: Any, blank: int = 0) -> list[Any]:
    """The span of each token, from the results of `forced_align`, as `torchaudio.functional.merge_tokens` gives them.

    >>> merge_tokens([0, 1, 1, 0, 2, -1], [0.9, 0.5, 1.0, 0.9, 0.25, 0])
    [TokenSpan(token=1, start=1, end=3, score=0.75), TokenSpan(token=2, start=4, end=5, score=0.25)]

    The blank is no token, and nor is padding. For a batch, the result has a list of spans for each clip.
    """
    if arrays.is_ragged(labels) or arrays.in_memory("labels", labels).ndim == 2:
        if not hasattr(scores, "__len__") or len(scores) != len(labels):
            raise ShapeError(f"`scores` must have a row for each of the {len(labels)} clips of `labels`")
        return [merge_tokens(*clip, blank) for clip in zip(labels, scores, strict=True)]
    frame_labels = arrays.narrow_integers(arrays.whole("labels", arrays.vector("labels", labels), -1))
    frame_scores = arrays.doubles(arrays.vector("scores", scores))
    return [TokenSpan(*span) for span in _native.merge_tokens(frame_labels, frame_scores, rules.count("blank", blank))]
