"""The exercises in the lessons. Their wording, hints and worked answers are in the notebooks."""

from collections.abc import Callable
from functools import partial

from rsq_helpers.marking import Outcome, Verdict
from rsq_helpers.practice import calculations, one_offs, places, warm_ups
from rsq_helpers.practice.problem import Problem


def _pick(lesson: str, right: str, **replies: str) -> Callable[[], Problem]:
    return lambda: Problem(one_offs.choice(right, lesson, **replies), lesson)


# Each is worked out only when it is asked for.
EXERCISES: dict[str, Callable[[], Problem]] = {
    **{f"warm_up_{lesson}": partial(warm_ups.warm_up, lesson) for lesson in warm_ups.LESSONS},
    "first_mean": one_offs.first_mean,
    "first_squares": lambda: calculations.total_sum_of_squares([2, 4, 9], places.ARRAYS),
    "line_by_hand": lambda: calculations.line([0, 2, 4, 6], [9, 8, 4, 3]),
    "her_residual": lambda: calculations.residual(a=33, b=-0.24, x=25, y=25.5),
    "claims_about_lines": _pick(
        places.SAMPLE_SIZE,
        "C",
        A="What did the residuals of the line that sloped the wrong way add up to?",
        B="Who chooses to reply? More replies do not change that.",
        D="The runners are scattered, yet their simulation has a true slope.",
    ),
    "slope_from_summary": lambda: calculations.slope_from_r(0.6, s_x=4, s_y=10),
    "r_for_cars": lambda: calculations.r_from_r_squared(0.49, slope=-900),
    "claims_about_r": _pick(
        places.R_TO_R_SQUARED,
        "D",
        A="For the parabola, 1 − r² is 1. Has y nothing to do with x there?",
        B="r describes the data as they were found. It knows nothing about changing x.",
        C="That makes SST small. Which ratio measures the fit?",
    ),
    "second_test": one_offs.second_test,
    "parcel_sst": lambda: calculations.total_sum_of_squares([2, 3, 5, 6, 9]),
    "parcel_r_squared": lambda: calculations.r_squared_from_fitted(
        [2, 3, 5, 6, 9], [1.6, 3.3, 5, 6.7, 8.4]
    ),
    "which_condition": _pick(
        places.CONDITIONS,
        "C",
        A="R² is descriptive, and needs no bell curve.",
        B="Squares ignore direction, so a falling line is no problem.",
        D="A small sample may be untypical, but its sums of squares still add up.",
    ),
    "proof_order": one_offs.proof_order,
    "missing_residuals": one_offs.missing_residuals,
    "new_units": lambda: calculations.new_units(sst=0.5, sse=0.2, factor=100),
    "rents": lambda: calculations.r_squared_from_sums(sst=200, sse=70),
    "second_desk": lambda: calculations.r_squared_from_fitted([9, 5, 6, 4], [8.1, 6.7, 5.3, 3.9]),
    "journeys": lambda: calculations.size_from_r_squared(0.95, sst=57600, n=20, decimals=1),
    "name_the_mistake": one_offs.name_the_mistake,
    "model_for_the_job": _pick(
        places.RESIDUAL_SIZE,
        "B",
        A="P typically misses by 5 mg. How close does she need to be?",
        C="That holds only when SST is the same, and these are different sets of doses.",
    ),
    "dogs_ssr": lambda: calculations.ssr_from_sums(sst=80, sse=24),
    "dogs_r_squared": lambda: calculations.r_squared_from_sums(sst=80, sse=24),
    "dogs_units": one_offs.dogs_units,
    "share_left": lambda: calculations.residual_share(ssr=36, sst=45),
    "no_variation": one_offs.no_variation,
    "constant_outcome": _pick(
        places.CONDITIONS,
        "C",
        A="SSE is indeed zero. But what do you divide it by?",
        B="SSR is indeed zero. But what do you divide it by?",
        D="SST is computed from y alone.",
    ),
    "equal_r_squared": _pick(
        places.RESIDUAL_SIZE,
        "A",
        B="With the same n, different values of SSE give different values of √(SSE/n).",
        C="R² has no unit. Could it tell you a size in minutes?",
    ),
    "two_residual_sizes": lambda: calculations.residual_size([10, 100], n=5, decimals=2),
    "causal_claim": _pick(
        places.CAUSE,
        "D",
        A="35% is the residual share. The number is fine; look at the verb.",
        B="The ice creams had a higher R² than this, and no effect at all.",
        C="R² does not count correct predictions.",
    ),
    "held_out_score": lambda: calculations.held_out([4, 6, 8, 10], [7, 8, 11, 12]),
    "two_scores": one_offs.two_scores,
    "dropped_intercept": _pick(
        places.NO_INTERCEPT,
        "B",
        A="Taking away a choice from least squares cannot make SSE smaller.",
        C="New units can make a line as steep as you like without changing R².",
    ),
    "other_mean": one_offs.other_mean,
    "narrower_study": one_offs.narrower_study,
    "fair_contest": one_offs.fair_contest,
    "workers_and_means": one_offs.workers_and_means,
    "odd_points": one_offs.odd_points,
    "claims_about_shapes": _pick(
        places.RANGE,
        "D",
        A="What did a line score for y = x², with x from 1 to 10?",
        B="What did a line score for y = x², with x from −2 to 2?",
        C="What did the point (10, 10) do for four points with no trend?",
    ),
    "adjust_it": lambda: calculations.adjusted(0.7, n=16, p=5),
    "by_luck": one_offs.by_luck,
    "choose_a_model": _pick(
        places.CROSS_VALIDATION,
        "B",
        A="It loses the least, but another model still does better on unseen cases.",
        C="More predictors never lower R². How does it do on unseen cases?",
    ),
    "read_the_interval": _pick(
        places.BOOTSTRAP_LIMITS,
        "C",
        A="Could a resample's R² ever fall below 0, even with no relation at all?",
        B="Look at the other end of the interval. Have the data ruled out a relation?",
    ),
    "shoes": lambda: calculations.pooled_and_within(
        [28, 29, 30, 34, 35, 36], [21, 18, 21, 41, 38, 41]
    ),
    "find_the_confounder": _pick(
        places.CONFOUNDER,
        "B",
        A="That is how the fertiliser works: a step on the way from x to y.",
        C="Is hail associated with the amount of fertiliser?",
        D="Does the colour of a bag affect the harvest?",
    ),
    "what_to_adjust_for": _pick(
        places.HARMFUL_ADJUSTING,
        "B",
        A="That is how the club works. What is left of its effect if you hold homework fixed?",
        C="Both the club and the marks affect who wins. What is such a variable called?",
    ),
    "count_the_shuffles": one_offs.count_the_shuffles,
    "values_and_changes": one_offs.values_and_changes,
    "claims_about_luck": _pick(
        places.SHUFFLE_TEST,
        "B",
        A="How much R² can luck give to a sample of this size?",
        C="Which number says how much of the variation the line accounts for?",
        D="A p-value is worked out by supposing that they are unrelated.",
    ),
    "female_gentoos": one_offs.female_gentoos,
    "read_a_printout": one_offs.read_a_printout,
    "programs_disagree": _pick(
        places.SPREADSHEET,
        "A",
        B="scikit-learn always uses 1 − SSE/SST. What does RSQ compute?",
        C="RSQ squares a correlation, which is the same in either order.",
    ),
    "last_report": _pick(
        places.NOISE,
        "C",
        A="R² is not a success rate, and it was computed for these towns only.",
        B='"Drive" claims a cause, which no R² can show.',
    ),
}


def check(name: str, answer: object) -> Verdict:
    """Say whether this is the right answer to a lesson's exercise."""
    if not isinstance(name, str) or name not in EXERCISES:
        advice = "Keep the name that the lesson gave, in quotes, and put your answer after it."
        return Verdict(Outcome.NOT_RUN, f"There is no exercise called {name!r}. {advice}")
    return EXERCISES[name]().check(answer)
