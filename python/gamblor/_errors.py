"""What the package raises, and what it warns of."""

import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class InputError(ValueError):
    """A file, an array or an option is wrong, or the work needs more memory or wider numbers than there are."""


class ShapeError(InputError):
    """The shapes of a decoder's arguments do not fit each other."""


class NoLegalPlan(Exception):
    """The question is well formed, and no plan obeys its rules. The message names the rules that block."""

    #: From a decoder: the first step of the sequence that no path gets past.
    step: int | None = None


class IllegalPlan(Exception):
    """The plan given to `check` breaks a rule. The message names the first such step, and the rule."""


class Note(UserWarning):
    """How input was understood, or why an answer may surprise.

    `warnings.simplefilter("ignore", gamblor.Note)` silences them all.
    """


_ARE_NOTES_WANTED = ContextVar("are_notes_wanted", default=True)


@contextmanager
def no_notes() -> Iterator[None]:
    """Silences notes on this thread alone, which `warnings.catch_warnings` cannot."""
    before = _ARE_NOTES_WANTED.set(False)
    try:
        yield
    finally:
        _ARE_NOTES_WANTED.reset(before)


def warn(notes: Iterable[str]) -> None:
    """Issues each note from the line that called the package."""
    for note in notes if _ARE_NOTES_WANTED.get() else ():
        frame = sys._getframe()
        level = 1
        while frame.f_back and frame.f_globals.get("__name__", "").startswith(("gamblor.", "contextlib")):
            frame = frame.f_back
            level += 1
        warnings.warn(note, Note, stacklevel=level)
