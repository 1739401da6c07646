"""The provably best route and window, given what each place pays on each step and which places adjoin.

>>> import gamblor
>>> plan = gamblor.plan([[1, 0, 0], [-5, 2, 0], [0, -1, 9], [-3, -3, -3]], line=True, start=0, move_cost=1)
>>> plan.total, plan.windows, plan.route.tolist()
(10, [(0, 2)], [0, 1, 2, 2])

Steps, and places without names, count from 0. Every call releases the interpreter lock and stops on Ctrl-C.
"""

import importlib
from types import ModuleType

from . import _native
from ._batch import Plans, plan_many
from ._dispatch import Dispatch, dispatch
from ._errors import IllegalPlan, InputError, NoLegalPlan, Note, ShapeError
from ._hmm.ctc import TokenSpan, forced_align, merge_tokens
from ._hmm.decoder import Decoder
from ._hmm.hmmlearn_patch import patch_hmmlearn
from ._hmm.librosa_decoders import viterbi, viterbi_binary, viterbi_discriminative
from ._hmm.librosa_patch import patch_librosa
from ._hmm.stream import Stream
from ._hmm.viterbi_log import viterbi_log
from ._plan import Now, Period, Plan
from ._planning import check, plan, regret
from ._read import Table, read

__version__ = _native.VERSION

__all__ = [
    "Decoder",
    "Dispatch",
    "IllegalPlan",
    "InputError",
    "NoLegalPlan",
    "Note",
    "Now",
    "Period",
    "Plan",
    "Plans",
    "ShapeError",
    "Stream",
    "Table",
    "TokenSpan",
    "check",
    "dispatch",
    "forced_align",
    "merge_tokens",
    "patch_hmmlearn",
    "patch_librosa",
    "plan",
    "plan_many",
    "read",
    "regret",
    "viterbi",
    "viterbi_binary",
    "viterbi_discriminative",
    "viterbi_log",
]

# Tracebacks and pickles then name each class where it is promised to stay.
for _class in (
    Decoder,
    Dispatch,
    IllegalPlan,
    InputError,
    NoLegalPlan,
    Note,
    Now,
    Period,
    Plan,
    Plans,
    ShapeError,
    Stream,
    Table,
    TokenSpan,
):
    _class.__module__ = __name__


def __getattr__(name: str) -> ModuleType:
    """`gamblor.torch` imports torch, so it is loaded only when it is asked for."""
    if name == "torch":
        return importlib.import_module(f"{__name__}.torch")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
