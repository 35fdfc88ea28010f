"""The public half of a question: what to observe in the student's notebook.

For a student, each function is a self-check. It looks at the form of an answer and knows no key,
so it cannot give one away. Under a grader, it reports what it observed to the judge instead.
"""

from .answers import answer
from .calls import hidden_inputs
from .figures import watch_figures
from .kinds import choice, function, number, numbers, order, plot, writing
from .session import keep, summary

__all__ = [
    "answer",
    "choice",
    "function",
    "hidden_inputs",
    "keep",
    "number",
    "numbers",
    "order",
    "plot",
    "summary",
    "watch_figures",
    "writing",
]
