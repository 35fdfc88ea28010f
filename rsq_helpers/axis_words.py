"""The ways in which this course's students name a quantity on an axis."""

import re

from .marking.labels import Words

FITTED: Words = ("fit", "predict", "estimat", "expect", "model", "forecast", "hat", "yhat", "ŷ")
RESIDUAL: Words = (
    *("resid", "error", "differen", "deviation", "gap", "minus", "leftover", "left over"),
    re.compile(r"(observed|actual|\by)[\w ]*[-−–] *\S*(fit|predict|expect|hat|ŷ)"),
)
