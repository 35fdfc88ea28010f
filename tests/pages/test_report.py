import numpy as np
import pytest

from autograde.record.class_results import Mark, Result, Status
from autograde.report.statistics import Basis, histogram, marks_by_question
from tests.courses import rsq_here, save
from tests.pages.classes import KEY, mark_by_hand, read, report, rows, words


@pytest.fixture(scope="module")
def page(keyed):
    return report(keyed)


def class_of(table, points):
    keys = [("hw", f"q{n}") for n in range(len(points))]
    results = [
        Result(
            str(n),
            status=Status.AWAITING_HAND_MARKS if None in row else Status.GRADED,
            marks={key: Mark(score, False) for key, score in zip(keys, row, strict=True)},
        )
        for n, row in enumerate(table)
    ]
    worth = dict(zip(keys, points, strict=True))
    basis = Basis.of(results, worth)
    return basis, marks_by_question(results, worth, basis)


def test_facility_and_discrimination_agree_with_numpy():
    table = np.random.default_rng(0).integers(0, [2, 3, 6, 4], size=(40, 4)).astype(float)
    points = [1, 2, 5, 3]
    basis, items = class_of(table.tolist(), points)
    assert basis.totals() == table.sum(axis=1).tolist()
    for n, item in enumerate(items):
        rest = np.delete(table, n, axis=1).sum(axis=1)
        assert item.discrimination == pytest.approx(np.corrcoef(table[:, n], rest)[0, 1])
        assert item.facility == pytest.approx(table[:, n].mean() / points[n])


def test_discrimination_by_hand():
    # Two questions marked 0 or 1 give the phi coefficient: (4·4 − 1·1) / √(5·5·5·5).
    _, items = class_of([[1, 1]] * 4 + [[1, 0], [0, 1]] + [[0, 0]] * 4, [1, 1])
    assert [item.discrimination for item in items] == pytest.approx([0.6, 0.6])
    assert not items[0].is_backwards
    _, items = class_of([[1, 0]] * 5 + [[0, 1]] * 5, [1, 1])
    assert items[0].is_backwards


@pytest.mark.parametrize("table", [[[0.1, n] for n in range(12)], [[0, 0], [1, 1], [1, 2]]])
def test_equal_marks_or_few_students_give_no_discrimination(table):
    assert class_of(table, [1, 12])[1][0].discrimination is None


def test_an_unmarked_answer_is_never_a_zero():
    basis, items = class_of([[1, None]] * 9 + [[0, 0]], [1, 5])
    assert (basis.is_final, basis.out_of, basis.totals()) == (False, 1, [1] * 9 + [0])
    assert items[1].facility is None
    basis, items = class_of([[1, None]] + [[1, 4]] * 9, [1, 5])
    assert (basis.is_final, basis.out_of, basis.totals()) == (True, 6, [5] * 9)
    assert items[1].facility == 0.8


@pytest.mark.parametrize(
    ("totals", "out_of", "width", "counts"),
    [
        ([0, 1.5, 2, 37, 37], 37, 2, {0: 2, 2: 1, 36: 2}),
        ([4.99, 5, 100], 100, 5, {0: 1, 5: 1, 100: 1}),
        ([0.5, 3], 2, 0.5, {0.5: 1, 3: 1}),  # with extra credit
        ([-1, 0], 0, 0.5, {-1: 1, 0: 1}),
    ],
)
def test_every_student_is_in_one_bar(totals, out_of, width, counts):
    found, bars = histogram(totals, out_of)
    assert (found, {bar.start: bar.count for bar in bars if bar.count}) == (width, counts)


def test_marks_so_far_are_not_called_totals(page):
    # Out of 6: ada 6, bea 2, cy 3, dee 2, eve 3, blank 0.
    said = words(page, "#marks")
    assert "not totals. They cover the 4 questions marked for 6 students" in said
    assert "Left out: 1 of the 7 who handed in" in said
    assert rows(page, "#marks dl div") == ["Median 2.5", "Mean 2.7", "Lowest 0", "Highest 6"]
    assert rows(page, ".statuses li") == ["1 graded", "5 awaiting hand marks", "1 needs a person"]


def test_each_question_has_its_counts(page):
    found = [
        (bar["aria-label"].strip(), words(bar.parent.parent, ".figures"))
        for bar in page.select(".stack")
    ]
    assert found == [
        ("full: 1. none: 4. blank: 1. unmarked: 1.", "17%"),
        ("full: 2. some: 1. none: 2. blank: 1. unmarked: 1.", "42%"),
        ("full: 2. some: 2. none: 1. blank: 1. unmarked: 1.", "50%"),
        ("full: 4. none: 1. blank: 1. unmarked: 1.", "67%"),
        ("blank: 1. unmarked: 6.", "–"),
    ]


def test_slips_are_counted_with_their_lessons(page):
    assert rows(page, "#slips li") == [
        "2 added in ssr “Sums” in 03_definition",
        "1 gave a ratio a unit in units “Units” in 03_definition",
        "1 residual share in r2 “Mistake 1” in 06_x",
        "1 took the predictor's unit in units “Lines” in 01_x",
    ]


def test_wrong_answers_are_matched_across_own_numbers_and_own_letters(page):
    assert sorted(rows(page, "#unexplained li")) == [
        "2 r2 : answered 42",
        "2 ssr : answered 3 times the right value",
        "2 units : chose “grams”",
    ]


def test_written_answers_and_overrides(keyed_copy):
    for student in ("bea", "cy"):
        mark_by_hand(keyed_copy, student, "why", 0, f"- Claims a cause\n\nHello, {student}.")
    mark_by_hand(keyed_copy, "eve", "ssr", 1)
    page = report(keyed_copy)
    assert rows(page, "#written li")[:2] == [
        "2 Marker: Claims a cause",
        "2 Coach: read R² as cause and effect",
    ]
    assert words(page, "#slips li").startswith("1 added")


def test_a_wrong_key_is_pointed_out(page, keyed_copy):
    assert not page.select(".suspect")
    save(keyed_copy / "source/hw_key.py", KEY.replace("Function(sum", "Function(max"))
    source = keyed_copy / "source/hw/hw.ipynb"  # the solution shares the key's fault
    save(source, source.read_text().replace("y.sum()", "y.max()"))
    rsq_here(keyed_copy, "grade", "hw", status=3)
    assert "broken: hw.ipynb is cut short" in rsq_here(keyed_copy, "report", "hw", status=3)
    (warning,) = rows(read(keyed_copy / "reports/hw.html"), ".suspect")
    assert warning.startswith("Check the key of total . Full marks went to none of the 5 who")


def test_who_to_follow_up(page, plain):
    assert rows(page, "#people h3") == ["Needs a person 1", "Notes 1"]
    assert "blank The work was done with the id 'ada'." in rows(page, "#people li")
    page = report(plain)
    assert rows(page, "#people h3")[:2] == ["Not handed in 1", "Late 1"]
    assert "ada 1 day 2 hours, penalty 2 so far" in rows(page, "#people li")
    assert words(page, "#unexplained li").startswith("2 hw / test_sse : wrote def sse(a, b):")


def test_the_report_never_overwrites_another_kind_of_file(keyed_copy):
    before = (keyed_copy / "gradebook.db").read_bytes()
    assert "a web page" in rsq_here(
        keyed_copy, "report", "hw", "--output", "gradebook.db", status=1
    )
    assert (keyed_copy / "gradebook.db").read_bytes() == before
