"""Telling an honest wrong number from one that was made up so that the next step needs no work.

A wrong number is followed through if it was worked out, and leaves the next step something to do.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rsq_helpers.marking import Number

NUMERAL = re.compile(r"(?<![\w.])(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
COMMENT = re.compile("#.*")


@dataclass(frozen=True)
class EarlierAnswer:
    """The student's answer to a question that a later one builds on."""

    name: str
    right: Any
    own: Any  # None if it is blank, or no number
    is_explained: bool  # it earned credit, or is a slip that the key knows

    def was_worked_out(self, code: str) -> bool:
        """Say whether the number came from code, or from a sum by hand that is nearly right.

        Nearly means within a factor of two, or with the point misplaced.
        """
        size = np.abs(self.own)
        if not np.isin(
            size, [float(each) for each in NUMERAL.findall(COMMENT.sub("", code))]
        ).all():
            return True
        with np.errstate(all="ignore"):
            off = np.abs(np.log10(size / np.abs(self.right)))
            is_near = (off <= np.log10(2)) | (np.abs(off - off.round()) < 0.001)
        return bool(np.all(is_near | (size == np.abs(self.right))))


def is_followed_through(
    earlier: Sequence[EarlierAnswer],
    carried: Sequence[EarlierAnswer],
    result: Number | None,
    code: str,
) -> bool:
    """`result` is what the key makes of the `carried` answers, if that is a number."""
    if not all(each.is_explained or each.was_worked_out(code) for each in carried):
        return False
    own = [number for each in carried for number in np.ravel(each.own)]
    free = [0, 1, -1, *own]
    if all(each.is_explained for each in earlier):  # among small numbers, those come by chance
        free = [] if any(own) else [0]
    numbers = np.ravel(result.right) if result else ()
    return result is None or not all(any(result.agrees(f, n) for f in free) for n in numbers)
