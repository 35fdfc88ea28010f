"""Plots, marked by the data and labels that `check.plot` read from their axes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .expected import Expected, Slip, verdict_on_slips
from .labels import Words, names_it
from .panels import OUT_OF_VIEW, UNSEEN, Panel, Points, has_line, panels_in, series_showing
from .verdict import Verdict

UNKNOWN_LABEL = "An axis label uses words that the key does not list. It may be a fair paraphrase."


@dataclass(frozen=True)
class Plot(Expected):
    """The answer is a scatter plot of `points`, as (x, y), and any `line`, as (intercept, slope).

    Each label must have one of its words, and none of `other_quantities`. A person
    decides on a label that has neither. A slip's value is other points.
    The points earn half of the credit; the line and the labels share the rest.
    """

    points: tuple[ArrayLike, ArrayLike]
    line: tuple[float, float] | None = None
    xlabel: Words = ("",)
    ylabel: Words = ("",)
    slips: Sequence[Slip] = ()
    other_quantities: Words = ()

    def compare(self, value: Any) -> Verdict:
        verdicts = [self._compare_panel(panel) for panel in reversed(panels_in(value))]
        return max(verdicts, key=lambda verdict: verdict.credit)

    def has_points(self, marked: list[Points]) -> bool:
        return _shows(marked, self.points)

    def _compare_panel(self, panel: Panel) -> Verdict:
        if not self.has_points(panel.marked):
            matches = (slip for slip in self.slips if _shows(panel.marked, slip.value))
            return verdict_on_slips(matches, "The markers are not the points that were asked for.")
        if panel.share_in_view(np.column_stack(self.points)) < 0.5:
            return Verdict.earning(0, OUT_OF_VIEW)
        labels = [
            self._names_it(panel.xlabel, self.xlabel, self.ylabel),
            self._names_it(panel.ylabel, self.ylabel, self.xlabel),
        ]
        extras = {"Each axis needs a label that says what it shows.": all(labels)}
        if self.line is not None:
            extras["The line is missing or in the wrong place."] = self._has_line(panel, *self.line)
        credit = 0.5 + 0.5 * sum(extras.values()) / len(extras)
        message = " ".join(say for say, met in extras.items() if not met)
        if all(labels) or False in labels:
            return Verdict.earning(credit, message)
        message += f' Yours are "{panel.xlabel[:60]}" across and "{panel.ylabel[:60]}" up.'
        return replace(Verdict.earning(credit, message), doubt=UNKNOWN_LABEL)

    def _names_it(self, label: str, words: Words, across: Words) -> bool | None:
        """Judge a label. It may use the other axis's words, `across`, only as part of a formula."""
        named = names_it(label, words, self.other_quantities)
        is_in_doubt = named is None and any(across) and not re.search("[-−–/]", label)
        return False if is_in_doubt and names_it(label, across, ()) else named

    def _has_line(self, panel: Panel, intercept: float, slope: float) -> bool:
        width, height = np.ptp(np.column_stack(self.points), axis=0)
        return has_line(panel.joined, intercept, slope, width, UNSEEN * height)


def _shows(marked: list[Points], points: tuple[ArrayLike, ArrayLike]) -> bool:
    wanted = np.column_stack(points).astype(float)
    return bool(series_showing(marked, wanted, UNSEEN * np.ptp(wanted, axis=0)))
