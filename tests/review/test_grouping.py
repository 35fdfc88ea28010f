import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograde.review.grouping import Text, differences, group

SENTENCE = "In this sample the line accounts for 70% of the variation, so it does fit"


def grouped(*answers, vocabulary=""):
    texts = {str(n): a if isinstance(a, Text) else Text(a, True, "") for n, a in enumerate(answers)}
    return [students for students, _ in group(texts, vocabulary)]


@pytest.mark.parametrize(
    "other",
    [
        SENTENCE.upper(),
        f"  {SENTENCE.replace(' ', chr(10))}.",
        SENTENCE.replace(",", ""),
        SENTENCE.replace("the variation", "variation"),
        SENTENCE.replace("this sample", "the sample"),
        SENTENCE.replace("70%", "70 %"),
        SENTENCE.replace("variation", "varaition").replace("accounts", "acounts"),
    ],
)
def test_case_spacing_articles_and_typos_do_not_part_answers(other):
    assert grouped(SENTENCE, other) == [["0", "1"]]


@pytest.mark.parametrize(
    "alike",
    [
        ("You can't divide", "You cannot divide", "you can not divide", "You cant divide"),
        ("It doesn’t follow", "It does not follow"),
        ("No, because they differ", "No because they differ", "No. Because they differ."),
        ("It is R².", "It is R2", "It is R^2.", "It is $R^{2}$", "It is R-squared", "It is R**2"),
    ],
)
def test_two_spellings_of_one_thing_do_not_part_answers(alike):
    assert len(grouped(*alike)) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("it does fit", "it does not fit"),
        ("it does fit", "it doesn't fit"),
        ("it would fit", "it wouldnt fit"),
        ("it cannot fit", "it carnot fit"),
        ("it is ever right", "it is never right"),
        ("it is explained", "it is unexplained"),
        ("it is typical", "it is atypical"),
        ("it is linear", "it is non-linear"),
        ("No, R² is high", "No R² is high"),
        ("it is cause, not chance", "it is chance, not cause"),
        ("SSE = 0", "SSE != 0"),
        ("SSE = 0", "SSE ≠ 0"),
        ("SSE < SST", "SSE > SST"),
        ("it is 70%", "it is 30%"),
        ("it is 70%", "it is 70"),
        ("it is 0.7", "it is -0.7"),
        ("it is .7", "it is 7"),
        ("it is 1.25", "it is 12.5"),
        ("it is 1,5", "it is 1, 5"),
        ("it is 10²", "it is 102"),
        ("it has three", "it has there"),
        ("it is sixty", "it is sixth"),
        ("it is SSR/SST", "it is SSE/SST"),
        ("it is R²", "it is r²"),
        ("it is R^2", "it is r^2"),
        ("it is R^2.5", "it is R² .5"),
        ("it can fit", "it can't fit"),
        ("more gyms and longer lives", "more gyms so longer lives"),
        ("it is y'", "it is y"),
        ("it increases", "it decreases"),
        ("it is larger", "it is large"),
        ("choose A", "choose"),
    ],
)
def test_a_negation_a_number_or_a_word_parts_answers_however_long(one, other):
    assert len(grouped(f"{SENTENCE * 5}. {one}", f"{SENTENCE * 5}. {other}")) == 2


def test_two_words_of_the_question_are_not_typos_of_each_other():
    assert len(grouped("a simple mean", "a sample mean", vocabulary="A simple sample")) == 2


def test_the_same_words_part_over_own_numbers_but_stay_neighbours():
    answers = [Text("It is 70%", True, 0.7), Text("Because", True, 0.7)]
    answers += [Text("It is 70%", True, 0.3), Text("It is 30%", True, 0.3)]
    assert grouped(*answers) == [["0"], ["2"], ["3"], ["1"]]


def test_code_is_grouped_only_when_identical():
    code = [Text(source, False, "") for source in ("the.sum(X)", "the.sum(X)", "sum(X)")]
    assert grouped(*code) == [["0", "1"], ["2"]]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(["not", "fits", "the", "7", "0.7", "It", "no"]))))
def test_everyone_is_in_one_group_that_agrees_on_negations_and_numbers(answers):
    groups = grouped(*map(" ".join, answers))
    assert sorted(int(s) for students in groups for s in students) == list(range(len(answers)))
    for students in groups:
        assert len({tuple(w for w in answers[int(s)] if w != "the") for s in students}) == 1


def test_differences_name_what_was_removed_and_added():
    assert list(differences("it is the share here", "it is a share")) == [
        ("same", "it is"),
        ("removed", "the"),
        ("added", "a"),
        ("same", "share"),
        ("removed", "here"),
    ]
