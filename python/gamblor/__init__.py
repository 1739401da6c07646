"""The provably best route and window, given what each place pays on each step and which places adjoin.

>>> import gamblor
>>> plan = gamblor.plan([[1, 0, 0], [-5, 2, 0], [0, -1, 9], [-3, -3, -3]], line=True, start=0, move_cost=1)
>>> plan.total, plan.windows, plan.route.tolist()
(10, [(0, 2)], [0, 1, 2, 2])

Steps, and places without names, count from 0. Every call releases the interpreter lock and stops on Ctrl-C.
"""

from . import _native
from ._batch import Plans, plan_many
from ._ctc import forced_align
from ._decoding import Decoder
from ._dispatch import Dispatch, dispatch
from ._errors import IllegalPlan, InputError, NoLegalPlan, Note
from ._hmmlearn import patch_hmmlearn, viterbi_log
from ._librosa import viterbi, viterbi_binary, viterbi_discriminative
from ._patch import patch_librosa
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
    "Table",
    "check",
    "dispatch",
    "forced_align",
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
for _class in Decoder, Dispatch, IllegalPlan, InputError, NoLegalPlan, Note, Now, Period, Plan, Plans, Table:
    _class.__module__ = __name__
