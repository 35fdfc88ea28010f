"""What the keys in this folder share. Students never get this file."""

from functools import partial

from autograde.keys import Slip
from rsq_helpers.slips import SLIPS

HALF = 0.5
# The idea is right and only the finish is wrong. The other slips get R² itself wrong.
MINOR_SLIPS = ("percent", "rounded_fitted", "rounded_sse")
SWAPPED = partial(
    Slip,
    name="swapped x and y",
    say="Which variable is the predictor here, and which is the outcome?",
)
THROUGH_ORIGIN = partial(
    Slip,
    name="fitted a line through the origin",
    say="This line should be free to have an intercept.",
)
SOLD = ["sold", "sale", "sell", "bought", "purchas"]
MONEY = ["price", "cost", "revenue", "profit", "income", "takings", "£", "€"]


def usual(name: str, value: object) -> Slip:
    """One of the course's named slips, where it gives this value."""
    known = SLIPS[name]
    return Slip(value, known.hint, HALF if name in MINOR_SLIPS else 0, known.name, known.lesson)
