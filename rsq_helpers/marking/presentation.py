"""How two plots of the same data differ in ways that count only if the prompt asks for them."""

import numpy as np

from .panels import UNSEEN, Panel

ERROR_BAR_GAP = 0.02  # how far each end may be off, as a share of the bar's length


def other_presentation(given: Panel, right: Panel) -> str:
    """Describe the first such difference. Any bars must lie the same way in both."""
    if (given.is_log != right.is_log).any():
        return "An axis is logarithmic where the solution's is linear, or the other way round."
    if len(right.bars) and given.is_stacked != right.is_stacked:
        return f"The bars are {'' if given.is_stacked else 'not '}stacked, unlike the solution's."
    if _has_swapped_groups(given, right):
        return "The legend gives one group the name of another."
    if not _has_error_bars(given, right):
        return "The error bars are missing, or differ from the solution's."
    return ""


def _has_swapped_groups(given: Panel, right: Panel) -> bool:
    for name in given.groups.keys() & right.groups.keys():
        gap = UNSEEN * np.ptp(list(right.groups.values()))
        distances = {n: np.abs(given.groups[name] - g).max() for n, g in right.groups.items()}
        if min(distances.values()) <= gap < distances[name]:
            return True
    return False


def _has_error_bars(given: Panel, right: Panel) -> bool:
    """Look for the ends of each among the student's error bars and lines, which seaborn uses."""
    if not len(right.error_bars):
        return True
    spans = [np.column_stack([line.min(axis=0), line.max(axis=0)]) for line in given.joined]
    drawn = np.vstack([given.error_bars, *spans])
    return all(
        np.all(np.abs(drawn - ends) <= ERROR_BAR_GAP * np.ptp(ends), axis=1).any()
        for ends in right.error_bars
    )
