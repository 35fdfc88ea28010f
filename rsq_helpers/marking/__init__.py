"""How each kind of answer is marked, given the right one.

There are no answers here. Keys and the lessons' practice questions supply them, and get back an
object whose `mark(value)` returns a `Verdict`.
"""

from .answers import Answer
from .choices import Choice, Choices
from .expected import Expected, Slip
from .figures import Plot
from .functions import Function
from .numbers import Example, Number
from .proofs import Proof
from .verdict import Outcome, Verdict

__all__ = [
    "Answer",
    "Choice",
    "Choices",
    "Example",
    "Expected",
    "Function",
    "Number",
    "Outcome",
    "Plot",
    "Proof",
    "Slip",
    "Verdict",
]
