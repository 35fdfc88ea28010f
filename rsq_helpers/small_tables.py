"""Small tables of results that read the same on every machine."""

from dataclasses import dataclass
from html import escape

import numpy as np


def readable(value: float, beside: float = 0.0) -> str:
    """Write six significant digits. Mere rounding noise beside the given size shows as 0."""
    if abs(value) <= 1e-12 * beside < np.inf:
        return "0"
    return f"{_settled(value):z.6g}"


def four_places(value: float) -> str:
    return f"{_settled(value):z.4f}"


def _settled(value: float) -> float:
    # The last digits depend on the processor, and would decide which way a tie is rounded.
    return float(f"{value:.11g}")


@dataclass(frozen=True, repr=False)
class Table:
    """A table has a caption and labelled values. It is HTML in a notebook and text elsewhere."""

    caption: str
    rows: dict[str, str]

    def __repr__(self) -> str:
        width = max(map(len, self.rows))
        lines = [f"  {label:<{width}}  {value}" for label, value in self.rows.items()]
        return "\n".join([self.caption, *lines])

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<tr><th scope="row" style="text-align: left">{escape(label)}</th>'
            f'<td style="text-align: right; padding-left: 1.5em">{escape(value)}</td></tr>'
            for label, value in self.rows.items()
        )
        return (
            '<table><caption style="caption-side: top; text-align: left; white-space: nowrap">'
            f"{escape(self.caption)}</caption>{rows}</table>"
        )
