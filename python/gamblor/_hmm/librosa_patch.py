"""Our decoders in place of librosa's, for code such as `pyin` that takes no decoder."""

import functools
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from typing import Any

from .._errors import InputError, ShapeError
from .librosa_decoders import viterbi, viterbi_binary, viterbi_discriminative


def patch_librosa() -> AbstractContextManager[object]:
    """Puts `viterbi`, `viterbi_discriminative` and `viterbi_binary` in place of those of `librosa.sequence`.

    It takes effect at once, in every thread, and lasts for good or until the end of a `with` block. Names that were
    already imported from `librosa.sequence` keep librosa's functions. Bad input to a patched function raises an error
    that is both an `InputError` and librosa's `ParameterError`.

    >>> import librosa
    >>> with patch_librosa():
    ...     pitch, voiced, _ = librosa.pyin(librosa.tone(440, duration=0.5), fmin=220, fmax=880)
    >>> round(pitch[10])
    440

    Raises:
        ImportError: if librosa is not installed.
    """
    import librosa

    undo = ExitStack()
    for ours in viterbi, viterbi_discriminative, viterbi_binary:
        undo.callback(setattr, librosa.sequence, ours.__name__, getattr(librosa.sequence, ours.__name__))
        setattr(librosa.sequence, ours.__name__, _raising_as_librosa(ours))
    return undo


def _raising_as_librosa(decoder: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(decoder)
    def patched(*args: Any, **options: Any) -> Any:
        try:
            return decoder(*args, **options)
        except InputError as error:
            raise _refusal(str(error), isinstance(error, ShapeError)) from None

    # Pickle finds a function by its module and name, and this one stands in librosa's.
    patched.__module__ = "librosa.sequence"
    return patched


def _refusal(message: str, is_about_shape: bool) -> Exception:
    import librosa

    # The narrowest of librosa 1.1's classes, so that whichever a caller catches, it catches this.
    name = "ParameterShapeError" if is_about_shape else "ParameterValueError"
    bases = ShapeError if is_about_shape else InputError, getattr(librosa, name, librosa.ParameterError)
    pickled = {"__module__": "gamblor", "__reduce__": lambda _: (_refusal, (message, is_about_shape))}
    error: Exception = type(bases[0].__name__, bases, pickled)(message)
    return error
