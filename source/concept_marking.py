"""The mark scheme of both forms of the concept check. Students never get this file.

A misconception has one name wherever it is offered, so the two class reports can be compared.
"""

from typing import NamedTuple

from autograde.keys import Choice, Key, Slip
from rsq_helpers.personal import Personal


class Belief(NamedTuple):
    name: str
    reply: str
    lesson: str


SENTENCE = "06_interpreting: The interpretation sentence"
MISSES = "06_interpreting: How much smaller are the misses?"
CAUSES = "06_interpreting: Mistake 3: claiming a cause"
USEFUL = "06_interpreting: How high is high enough?"
UNITS = "04_proof: Changing the units"
HELD_OUT = "08_when_conditions_fail: Held-out data"
CURVES = "09_what_r_squared_hides: Curves"
AVERAGING = "09_what_r_squared_hides: Averaging hides scatter"
NOISE = "10_more_predictors: Predictors made of noise"
SMALL_STUDY = "12_more_than_luck: A small study"

HIT_RATE = Belief(
    "read R² as a hit rate",
    "R² compares two totals of squares, and counts no cases.",
    "06_interpreting: Mistake 2: percent predicted correctly",
)
SHARE_LEFT = Belief(
    "took R² for the share that is left",
    "The better the fit, the higher its R².",
    "06_interpreting: Mistake 1: reporting the residual share",
)
SHRINKS_MISSES = Belief(
    "took R² for how much smaller the misses are", "It is their squares that shrink so.", MISSES
)
CAUSE = Belief("claimed a cause", "Something else may lie behind both variables.", CAUSES)
LARGE_SAMPLE = Belief(
    "thought that a large sample shows a cause",
    "More data shrink the chance error, and leave any bias as it was.",
    "11_confounding: A larger sample",
)
RIGHT_MODEL = Belief("took a high R² for the right model", "A curve can score highly too.", CURVES)
UNRELATED = Belief("took R² = 0 for no relation", "A line can score 0 on a perfect curve.", CURVES)
STEEPNESS = Belief("took R² for the slope", "New units change the slope, but not R².", UNITS)
MISS_SIZE = Belief(
    "took R² for the size of the misses",
    "R² compares the misses with the outcome's own spread.",
    "05_worked_examples: Example 3: equal R², unequal residuals",
)
HAS_UNITS = Belief("thought that R² has units", "The units of its top and bottom cancel.", UNITS)
PROMISE = Belief("took R² as a promise", "R² describes the cases that were fitted.", HELD_OUT)
NEVER_NEGATIVE = Belief(
    "thought that R² is never negative", "On new cases, a line can lose to the mean.", HELD_OUT
)
RISE_HELPS = Belief("took a higher R² for information", "Random numbers raise it too.", NOISE)
USELESS = Belief("took a low R² for a useless model", "The slope gives the effect.", USEFUL)
NO_EFFECT = Belief(
    "took not significant for no effect", "A small study often misses a real effect.", SMALL_STUDY
)
POPULATION = Belief(
    "took the sample for the population",
    "Another sample would give another R².",
    "10_more_predictors: How sure is R²?",
)
AVERAGES = Belief(
    "took an R² of averages for one of individuals", "A mean hides the scatter.", AVERAGING
)
MORE_POINTS = Belief(
    "thought that more points raise R²",
    "More points make R² steadier, not higher.",
    "09_what_r_squared_hides: The range of x",
)


def concept_key(r2: float) -> Key:
    """`r2` is the value that this form gives in its question about the misses."""
    key = Key()

    def ask(name: str, lesson: str, right: str, wrong: dict[str, Belief]) -> None:
        slips = [
            Slip(words, say=belief.reply, name=belief.name, lesson=belief.lesson)
            for words, belief in wrong.items()
        ]

        def solve(my: Personal) -> Choice:
            return Choice(getattr(my, name), right, slips)

        solve.__name__ = name
        key.question(lesson=lesson)(solve)

    size, squares, share = (f"{each:.0%}" for each in ((1 - r2) ** 0.5, 1 - r2, r2))
    ask("meaning", SENTENCE, "accounts for", {"right": HIT_RATE, "leaves": SHARE_LEFT})
    ask("misses", MISSES, size, {squares: SHRINKS_MISSES, share: SHARE_LEFT})
    ask("cause", CAUSES, "cannot", {"so high": CAUSE, "so many": LARGE_SAMPLE})
    ask("shape", CURVES, "curved", {"must be straight": RIGHT_MODEL, "points": HIT_RATE})
    ask("zero", CURVES, "flat", {"nothing to do": UNRELATED, "none of": HIT_RATE})
    ask("two_fits", SENTENCE, "share", {"steeper": STEEPNESS, "misses": MISS_SIZE})
    ask("units", UNITS, "the same", {"rises": HAS_UNITS, "falls": MISS_SIZE})
    ask("new_cases", HELD_OUT, "even", {"close to": PROMISE, "never": NEVER_NEGATIVE})
    ask("more_columns", NOISE, "useless", {"information": RISE_HELPS, "predict": PROMISE})
    ask("low", USEFUL, "worth", {"too low": USELESS, "only": HIT_RATE})
    ask("small_study", SMALL_STUDY, "too small", {"no relation": NO_EFFECT, "among": POPULATION})
    ask("averages", AVERAGING, "lower", {"the same": AVERAGES, "higher": MORE_POINTS})
    return key
