from types import ModuleType

import pytest

from rsq_helpers import check
from rsq_helpers.check.session import CheckFailed
from rsq_helpers.marking import Outcome, Verdict
from rsq_helpers.personal import Options, Personal

THREE, TWO = Options("xyz"), Options("xy")
CHECKS = {
    "answer": lambda: check.answer("a", form="a table"),
    "number": lambda: check.number("a", at_least=0, at_most=1),
    "numbers": lambda: check.numbers("a", 2),
    "choice": lambda: check.choice("a", THREE, TWO),
    "order": lambda: check.order("a", THREE),
    "writing": lambda: check.writing("a"),
}


@pytest.mark.parametrize("kind", CHECKS)
@pytest.mark.parametrize("variables", [{"a": ...}, {"a": ""}, {"a": "\n\n"}], ids=repr)
def test_a_blank_is_not_attempted(notebook, kind, variables):
    notebook.update(variables)
    assert CHECKS[kind]() == Verdict(
        Outcome.UNATTEMPTED, "Fill in a above, run that cell, then run this check again."
    )


@pytest.mark.parametrize(
    ("kind", "seen"),
    [
        ("number", {0: "a is 0.", 0.3: "a is 0.3.", 0.7: "a is 0.7.", 1 + 1e-12: "a is 1."}),
        ("number", {0.3 - 0.1 - 0.2: "a is 0.", 1.6e-19: "a is 1.6e-19."}),
        ("numbers", {(0, 0.3 - 0.1 - 0.2): "a is [0, 0].", (0.1 + 0.2, -2.5): "a is [0.3, -2.5]."}),
        ("choice", {"ab": "You chose A B.", "C, A": "You chose C A."}),
        ("order", {"abc": "Your order is A B C.", "C": "Your order is C."}),
    ],
)
def test_every_well_formed_answer_gets_the_same_reply(notebook, kind, seen):
    for notebook["a"], echo in seen.items():
        reply = f"{echo} Whether it is right is decided at marking."
        assert CHECKS[kind]() == Verdict(Outcome.READY, reply)


@pytest.mark.parametrize(
    ("kind", "value", "message"),
    [
        ("number", 70, "a is 70, but it cannot be above 1."),
        ("number", -0.5, "a is -0.5, but it cannot be below 0."),
        (
            "number",
            "0.7 or 0.3",
            "The answer is text. Give a number, with no quotes, unit or % sign.",
        ),
        (
            "numbers",
            [1, 2, 3],
            "The answer should hold 2 numbers, but it holds 3. Every comma starts a new number.",
        ),
        ("numbers", [1, ...], "Part of the answer is still blank. Replace every ... in it."),
        ("number", [1, 4, 9], "The answer should be one number, but it holds 3. Is a sum missing?"),
        ("choice", "kg, none", 'Use only the letters A to C, in the form "A B".'),
        ("choice", "A C", "Part 2 has no option C."),
        ("choice", "A", "Give 2 letters; the answer has 1."),
        ("order", "A B A", "Use each step at most once."),
        ("order", "A D", 'Use only the letters A to C, in the form "A B C".'),
        ("writing", 0.7, "Write your answer between the quotation marks."),
    ],
)
def test_an_answer_of_the_wrong_form_is_told_so(notebook, kind, value, message):
    notebook["a"] = value
    assert CHECKS[kind]() == Verdict(Outcome.WRONG, message)


def test_the_coach_speaks_only_when_it_sees_a_fault(notebook):
    notebook["a"] = "In this sample the line accounts for 70% of the variation in scores."
    assert check.writing("a", r2=0.7).message == "A person will read and mark this answer."
    notebook["a"] = "Studying causes 70% of the variation in scores in this sample."
    assert "causal" in check.writing("a", r2=0.7).faults
    assert check.summary("a").outcome == Outcome.READY
    assert "The writing coach has advice" in check.summary("a").message


def test_the_summary_repeats_what_each_check_said(notebook):
    notebook.update(done=7, blank=..., faulty="seven")
    for name in ("done", "blank", "faulty"):
        check.number(name)
    assert check.summary("done", "blank", "faulty", "skipped") == Verdict(
        Outcome.UNFINISHED,
        "Unanswered: blank. Fails its check: faulty. Check not run yet: skipped.",
    )
    assert check.summary("done").outcome == Outcome.READY


@pytest.mark.parametrize(("checked", "now"), [(..., 7), ("seven", 7), (7, ...)])
def test_the_summary_is_not_ready_if_an_answer_changed_after_its_check(notebook, checked, now):
    """A grader sees the value that the check saw, so one that is set further down is too late."""
    notebook["a"] = checked
    check.number("a")
    notebook["a"] = now
    assert check.summary("a").message.startswith("Changed since its check ran")


def test_the_summary_is_not_ready_without_a_student_id(notebook):
    notebook.update(a=7, my=Personal(" ", ModuleType("own_numbers")))
    for verdict in (check.number("a"), check.summary("a")):
        assert verdict.outcome == Outcome.UNFINISHED
        assert verdict.message.startswith("Type your student id")
    notebook.update(a=8, my=Personal("ada", ModuleType("own_numbers")))
    assert check.summary("a").outcome == Outcome.READY


@pytest.mark.parametrize("kind", CHECKS)
def test_a_missing_variable_may_mean_that_its_cell_became_markdown(notebook, kind):
    verdict = CHECKS[kind]()
    assert verdict.outcome == Outcome.UNATTEMPTED
    assert "Markdown cell: click it, press Esc and then Y" in verdict.message


@pytest.mark.parametrize(
    ("value", "message"),
    [([5, 5, 5], "All equal."), ([1, 2, 101], "a holds 101, but its numbers cannot be above 100.")],
)
def test_what_the_prompt_forbids_is_not_ready(notebook, value, message):
    notebook["a"] = value
    verdict = check.numbers("a", 3, at_most=100, rules=[(lambda y: y.std() > 0, "All equal.")])
    assert verdict == Verdict(Outcome.WRONG, message)
    assert check.summary("a") == Verdict(Outcome.UNFINISHED, "Fails its check: a.")


@pytest.mark.parametrize(("value", "outcome"), [(0.7, Outcome.WRONG), (56 - 1e-12, Outcome.READY)])
def test_a_whole_number_may_carry_the_noise_of_arithmetic(notebook, value, outcome):
    notebook["a"] = value
    assert check.number("a", whole=True).outcome == outcome


def test_a_long_list_is_counted_and_not_repeated(notebook):
    notebook["a"] = list(range(40))
    assert check.numbers("a").message.startswith("a holds 40 numbers.")


def test_under_a_grader_a_check_reports_even_what_it_would_query(notebook, observed):
    notebook["a"] = 70
    assert observed(check.number, "a", at_most=1) == {"question": "a", "value": 70}
    notebook["a"] = 70j
    assert observed(check.number, "a")["outcome"] == "wrong"


def test_under_nbgrader_validate_only_a_ready_answer_passes(notebook, monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "validate")
    with pytest.raises(CheckFailed, match="Not attempted") as failure:
        check.number("a")
    assert failure.value._render_traceback_() == [str(failure.value)]
    notebook["a"] = 7
    assert check.number("a").outcome == Outcome.READY
    assert check.summary("a") is check.writing("a") is None


def test_the_coach_keeps_out_of_other_subjects(notebook):
    notebook["a"] = "A net force causes the trolley to accelerate."
    assert check.writing("a").message == "A person will read and mark this answer."
    assert "causal" in check.writing("a", coach=True).faults


def test_the_summary_says_what_it_cannot_see(notebook):
    notebook["a"] = 7
    check.number("a")
    told, bare = check.summary("a", unseen=["test_b", "Essay"]), check.summary()
    assert told.outcome == bare.outcome == Outcome.PARTLY_SEEN
    assert "yourself: test_b; Essay." in told.message and "there may be more" in bare.message


@pytest.mark.parametrize(
    ("form", "value", "said"),
    [
        ("a table", {"x": 1}, "a is a table of 1 row and 1 column."),
        ("a table", 3.5, "should be a table, but it is one number."),
        ("one number", [1, 2], "should be one number, but it is a list."),
        ("one number", "1.7e-6", "a is 1.7e-06."),
        ("one number", float("nan"), "a is nan."),
        ("True or False", "yes", "should be True or False, but it is text."),
        ("a list", {1, 2}, "should be a list, but it is a set."),
        ("a set", [1, 2], "a is a list of 2 items."),
        ("a function", 3, "a should be a function."),
        ("a plot", 3, "a should be a plot."),
        (None, iter([]), "of type list_iterator"),
        (None, "Paris", "a is 'Paris'."),
    ],
)
def test_an_answer_is_checked_for_the_form_that_the_release_names(notebook, form, value, said):
    notebook["a"] = value
    verdict = check.answer("a", form=form)
    assert said in verdict.message
    assert (verdict.outcome == Outcome.READY) == ("decided at marking" in verdict.message)


def test_options_in_a_fixed_order_need_no_student_id(notebook):
    notebook["a"] = "b"
    assert check.answer("a", options="ABC", form="one letter").outcome == Outcome.READY
    assert check.choice("a", ["kg", "none"]).outcome == Outcome.READY
    notebook["a"] = "A, B"
    assert "Give one letter" in check.answer("a", options="ABC", form="one letter").message
