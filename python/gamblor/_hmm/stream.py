"""A sequence that is decoded as its rows come."""

from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from .. import _native
from . import arrays, tensors
from .model import Model
from .observations import observed


class Stream:
    """A sequence that is decoded as its rows come. `Decoder.stream` makes one.

    It holds only the steps that are not yet decided. One thread at a time may use it.
    """

    def __init__(self, native: _native.Stream, model: Model) -> None:
        self._native = native
        self._model = model
        self._takes_arrays_as_given = model.stack is None
        #: An empty tensor on the device of the latest rows, if those were a tensor.
        self._like: Any = None

    @property
    def steps(self) -> int:
        """How many rows it has taken."""
        return self._native.steps

    def push(self, rows: ArrayLike, *, transition_index: ArrayLike | None = None) -> Any:
        """Takes more rows, steps × columns, and returns the next states that no later row can change.

        With a stack, `transition_index` gives the matrix that leads to each of these rows, except the stream's first.
        Without it, the matrices are taken in order.

        Raises:
            NoLegalPlan: if no path gets past one of the rows. The stream has then taken the rows before that one, and
                can go on, or finish.
        """
        if self._takes_arrays_as_given and transition_index is None:
            states = self._native.push_array(rows)
            if states is not None:
                self._like = None
                return states
        observations = observed(self._model, rows, first_step=self.steps)
        if transition_index is not None:
            index = arrays.whole("transition_index", arrays.vector("transition_index", transition_index), None)
            observations = replace(observations, transition_index=arrays.indexes(index))
        tensor = tensors.first_tensor(rows)
        self._like = None if tensor is None else tensor.detach().new_empty(0)
        return tensors.like(self._like, self._native.push(observations))

    def finish(self) -> Any:
        """Ends the sequence, and returns the rest of its states.

        Raises:
            NoLegalPlan: if no path may end here.
        """
        return tensors.like(self._like, self._native.finish())
