"""Each fault is found in plain wording, and its innocent twin is left alone."""

import pytest

from rsq_helpers.coach import review_interpretation

RIGHT = "In this sample the line accounts for 70% of the variation in quiz scores."


def faults(text, r2=0.7, outcome="quiz scores"):
    return review_interpretation(text, r2=r2, outcome=outcome).faults


@pytest.mark.parametrize(
    ("fault", "claim"),
    [
        ("causal", "studying causes higher scores"),
        ("causal", "the scores are driven by study time"),
        ("causal", "studying makes you score higher"),
        ("causal", "revision casues good marks"),
        ("percent-correct", "70% of the predictions are correct"),
        ("percent-correct", "seven out of ten points lie on the line"),
        ("percent-correct", "the model is 70% acurate"),
        ("guarantees-prediction", "the model will work on new students"),
        ("guarantees-prediction", "good forecasts are gauranteed"),
    ],
)
def test_a_claim_is_a_fault_only_when_the_writer_asserts_it(fault, claim):
    for asserting in ["So {}.", "This means {}.", "It isn't low, but {}.", "No doubt {}."]:
        assert faults(f"{RIGHT} {asserting.format(claim)}") == [fault]
    for disowning in [
        "This doesnt mean {}.",
        "We cannot conclude, from this alone, that {}.",
        "The claim that {} is wrong.",
        "A friend wrote that {}.",
        '"{}" goes too far.',
        "So {}? Who knows.",
        "So {}. That does not follow.",
        "Maybe {}.",
    ]:
        assert faults(f"{RIGHT} {disowning.format(claim)}") == []


def test_life_expectancy_is_not_a_hedge():
    assert "causal" in faults("Gyms cause 70% of the differences in life expectancy.")


@pytest.mark.parametrize(
    "remark",
    [
        "The other 30% is due to sleep and luck.",
        "Sleep, diet and nerves affect scores.",
        "Motivation causes both.",
        "The drivers in these cases were casual about production.",
        "Predicting new students well is another matter.",
    ],
)
def test_innocent_remarks(remark):
    assert faults(f"{RIGHT} {remark}") == []


@pytest.mark.parametrize(
    ("r2", "share", "expected"),
    [
        *[(0.759, s, []) for s in ["76%", "75,9 %", "75%", ".76", "about 80%", "over half", "3/4"]],
        *[(0.759, s, []) for s in ["seventy-six per cent", "three quarters", r"$76\%$", "most"]],
        *[(0.759, s, ["reversed"]) for s in ["24%", "a quarter", "under half"]],
        *[(0.759, s, ["wrong-number"]) for s in ["80%", "0.76%", "87 percent", "half"]],
        (0.5, "50%", []),
        (0, "0%", []),
        (1, "100%", []),
        (1, "one hundred percent", []),
        (0.004, "0.4%", []),
        (0.004, "0.004%", ["wrong-number"]),
        (0.999, "99.9%", []),
        (-0.3, "30%", []),
        (None, "12%", []),
    ],
)
def test_shares(r2, share, expected):
    text = f"The line explains {share} of the variation in these quiz scores."
    assert faults(text, r2) == expected


@pytest.mark.parametrize("verb", ["is not explained", "stays in the residuals", "is left over"])
def test_the_residual_share(verb):
    sentence = f"{{}} of the variation in these quiz scores {verb}."
    assert faults(sentence.format("30%")) == []
    assert faults(sentence.format("70%")) == ["reversed"]
    assert faults(sentence.format("45%")) == ["wrong-number"]


@pytest.mark.parametrize(
    "rest",
    ["and the line explains the other {}", "leaving {} for the fit", "so the remaining {} is not"],
)
def test_the_residual_share_may_come_first(rest):
    sentence = f"{{}} of the variation in these quiz scores is in the residuals, {rest}."
    assert faults(sentence.format("30%", "70%")) == []
    assert faults(sentence.format("70%", "30%")) == ["reversed"]


@pytest.mark.parametrize(
    "aside", ["Whatever causes it", "Setting cause aside", "Regardless of what drives the scores"]
)
def test_setting_cause_aside_is_no_claim_and_excuses_none(aside):
    assert faults(f"{aside}, the line explains 70% of the variation in these quiz scores.") == []
    assert faults(f"{aside}, study causes 70% of the variation in these quiz scores.") == ["causal"]


def test_omissions():
    vague = "The line accounts for 70% of the variation in y."
    assert faults(vague) == ["no-sample", "no-outcome"]
    assert faults(vague, outcome=None) == ["no-sample"]
    assert faults("The line accounts for 70% of the variation in our marks.") == []


@pytest.mark.parametrize("outcome", ["error rate", "left ventricle mass", "test accuracy"])
def test_an_outcomes_name_is_not_read_as_statistics(outcome):
    sentence = f"In this sample {{}} of the variation in {outcome} is explained."
    assert faults(sentence.format("70%"), outcome=outcome) == []
    assert faults(sentence.format("30%"), outcome=outcome) == ["reversed"]


def test_a_critique_needs_no_sample_or_outcome():
    critique = "The claim that the predictors cause 65% is wrong because a confounder could do it."
    assert review_interpretation(critique).faults == []
    assert review_interpretation(critique, r2=0.65).faults == []


def test_a_whole_answer_in_quotation_marks_is_the_writers_own():
    assert faults('"Studying causes 70% of the variation in these quiz scores."') == ["causal"]


PENGUINS = "Among these penguins the line accounts for 76% of the variation in body mass."


@pytest.mark.parametrize(
    "claim",
    [
        "R² = 0.76 makes the misses 76% smaller",
        "the line cuts the typical error by 76%",
        "our guesses are 76% closer to the truth",
        "the residuals shrink by about three quarters",
        "the misses are only 24% as large as the mean's",
        "there is a 76 percent reduction in the average miss",
        "the errors fall to a quarter of their size",
        "we miss by 76% less",
    ],
)
def test_r_squared_is_not_how_much_smaller_the_misses_are(claim):
    assert faults(f"{PENGUINS} So {claim}.", 0.76, "body mass") == ["smaller-misses"]
    assert faults(f"{PENGUINS} It does not mean that {claim}.", 0.76, "body mass") == []


@pytest.mark.parametrize(
    "remark",
    [
        "The misses are 51% smaller than the mean's.",  # 1 − √0.24
        "The residuals are about 49% as large as the deviations.",
        "The line cuts the typical miss by about half.",
        "The line reduces the squared error by 76%.",
        "The sum of the squared misses is 76% smaller.",
        "The other 24% falls in the residuals.",
        "The line makes the misses 51% smaller.",
        "The misses are not 76% smaller.",
    ],
)
def test_true_remarks_about_the_size_of_the_misses(remark):
    assert faults(f"{PENGUINS} {remark}", 0.76, "body mass") == []
    assert faults(f"In this sample of body mass: {remark}", 0.76, "body mass") == []


def test_the_misses_are_compared_with_the_r_squared_that_the_text_states():
    assert faults("R² = 0.76 makes the misses 76% smaller.", None, None) == ["smaller-misses"]
    assert faults("R² = 0.76, and the misses are 13% smaller than before.", None, None) == []


@pytest.mark.parametrize(
    "reading",
    [
        "Among these 342 penguins, the line fitted on {x} accounts for 76% of the variation in {y} "
        "about its mean.",
        "In this sample {x} explains 76% of the variance of {y}.",
        "For these birds, 76% of the variation in {y} is accounted for by {x}.",
        "Differences in {x} account for 76% of the differences in {y} among these birds.",
        "Using {x}, the model captures 76% of the {y} variation in our data.",
        "Here, the penguins' {x} accounts for about three quarters of the spread in their {y}.",
        "In this sample 76% of the variability in {y} is explained by the {x} of the birds.",
        "The regression of {y} on {x} explains 76% of the variation in {y} in this sample.",
        "For these birds, a penguin's {x} accounts for 76 percent of the variance in its {y}.",
        "In these data, knowing {x} explains 76% of how much {y} varies.",
    ],
)
@pytest.mark.parametrize("predictor", [None, "flipper length"])
def test_outcome_and_predictor_may_not_change_places(reading, predictor):
    def found(x, y):
        return review_interpretation(reading.format(x=x, y=y), 0.76, "body mass", predictor).faults

    assert found("flipper length", "body mass") == []
    assert found("flipper length", "weight") == []
    assert found("body mass", "flipper length") == ["swapped-roles"]


@pytest.mark.parametrize(
    "reading",
    [
        "In this sample the line for body mass accounts for 76% of the variation in weight.",
        "In this sample body length accounts for 76% of the variation in weight.",
        "In this sample muscle mass accounts for 76% of the variation in weight.",
        "The line fitted on the body mass data accounts for 76% of the variation in weight.",
        "In this sample the line explains 76% of the variation that x shares with body mass.",
        "Starting from body mass, the line explains 76% of the variation in this sample.",
        f"{PENGUINS} Body mass also accounts for 76% of the variation in flipper length.",
    ],
)
def test_the_outcomes_name_may_stand_near_the_fit(reading):
    assert faults(reading, 0.76, "body mass") == []


def test_a_named_predictor_is_not_what_varies():
    reading = "The line accounts for 76% of the variation in bill {} in these birds."
    about = {"r2": 0.76, "outcome": "bill depth", "predictor": "bill length"}
    assert review_interpretation(reading.format("depth"), **about).faults == []
    assert review_interpretation(reading.format("length"), **about).faults == ["swapped-roles"]
