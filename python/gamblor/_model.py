"""The form in which a `Decoder` is pickled. Pickles name this module, this class and its fields, so those must stay."""

from dataclasses import dataclass
from typing import Any

from ._values import Array


@dataclass(frozen=True)
class Model:
    """A new field needs a default, which older pickles then have."""

    #: A matrix or a stack of them; or the entries of a sparse matrix.
    transition: Any
    #: For those entries: from × states + to.
    at: Array | None
    init: Array
    final: list[float] | None
    emission: list[int] | None
    #: The shortest and the longest runs.
    stays: tuple[list[int], list[int]]
    is_strict: bool
    has_transition_probabilities: bool = False
    has_initial_probabilities: bool = False
    labels: list[Any] | None = None
    candidates: list[int] | None = None
