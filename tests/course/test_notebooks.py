"""The shape of the committed lessons, and the references that point into them."""

import ast
import re
import runpy
import sys
from collections import Counter
from itertools import pairwise

import pytest

from rsq_helpers.practice import places
from rsq_helpers.practice.exercises import EXERCISES
from rsq_helpers.slips import SLIPS
from tests.course.lessons import (
    LESSONS,
    ROOT,
    cells,
    each_lesson,
    headings,
    outputs,
    predictions,
    prose,
    tags,
    warm_up,
)

GUIDE = ROOT / "docs" / "teaching.md"
KEYS = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("source/*_key.py"))


def test_the_course_has_fifteen_lessons_of_which_five_are_core():
    assert [name[:2] for name in LESSONS] == [f"{number:02}" for number in range(15)]
    core = [name[:2] for name in LESSONS if "*Core lesson" in prose(name)]
    assert core == ["03", "04", "05", "06", "07"]


@each_lesson
def test_every_code_cell_was_run_in_order(lesson):
    # nbval compares only the cells that have a count.
    counts = [cell.execution_count for cell in cells(lesson, "code")]
    assert counts == list(range(1, len(counts) + 1))


@each_lesson
def test_outputs_hold_no_error_warning_or_noise(lesson):
    for output in outputs(lesson):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        text = output.get("text") or output.data["text/plain"]
        text = re.sub(r"Prob \(F-statistic\): +\S+", "", text)  # tiny, but no rounding noise
        noise = r"np\.(float|int|True|False)|0x[0-9a-f]{6}|\de-\d|[-−]0(\.0*)?(?![.\d])"
        assert not re.search(noise, text)
        assert not re.search(r"dtype|\d\d:\d\d:\d\d", text)  # these vary by version, or by day


@each_lesson
def test_every_figure_has_alt_text_and_a_modest_size(lesson):
    for output in outputs(lesson):
        if "image/png" in output.get("data", {}):
            assert len(output.metadata["image/png"]["alt"]) > 40
            assert len(output.data["image/png"]) < 150_000


@each_lesson
def test_a_lesson_states_its_goals(lesson):
    assert "**By the end you can**" in cells(lesson, "markdown")[0].source


@each_lesson
def test_a_prediction_is_a_box_of_options_then_a_cell_to_run_then_the_answer(lesson):
    def kind(cell):
        marked = {"predict": "P", "result": "r" if cell.cell_type == "code" else "a"}
        return "".join(marked.get(tag, "") for tag in tags(cell)) or "-"

    assert set("".join(map(kind, LESSONS[lesson].cells)).replace("Pra", "")) == {"-"}
    boxes = predictions(lesson)
    assert prose(lesson).count("> **Predict") == len(boxes)
    assert len(boxes) in {"00": [1], "07": [0], "14": [0]}.get(lesson[:2], [2, 3])
    for box in boxes:
        assert re.fullmatch(r"> \*\*Predict\.\*\* .+\?\n>\s*", box.stem)
        assert list(box.options) == ["A", "B", "C"] and box.letter in box.options
        assert not re.search("^#", box.explanation, re.MULTILINE)  # folding must hide no heading


def test_no_letter_is_the_usual_answer():
    for questions in (predictions, warm_up):
        letters = Counter(each.letter for lesson in LESSONS for each in questions(lesson))
        assert max(letters.values()) < 0.45 * letters.total()


@pytest.mark.parametrize("lesson", list(LESSONS)[2:])
def test_a_lesson_opens_with_two_questions_on_earlier_ones(lesson):
    assert headings(lesson)[1] == "Warm-up" and len(warm_up(lesson)) == 2
    number = int(lesson[:2])
    parts = EXERCISES[f"warm_up_{number}"]().expected.parts
    recalled = {int(slip.lesson[:2]) for part in parts for slip in part.slips}
    assert max(recalled) < number
    if 4 <= number <= 7:  # the short path may have been all that was read
        assert min(recalled) >= 3


@each_lesson
def test_a_lesson_needs_only_what_students_have(lesson):
    nodes = [node for cell in cells(lesson, "code") for node in ast.walk(ast.parse(cell.source))]
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
    packages = {module.split(".")[0] for module in modules} - sys.stdlib_module_names
    extra = {"pandas", "sklearn", "statsmodels"} if lesson == "13_your_own_data" else set()
    assert packages <= {"numpy", "matplotlib", "rsq_helpers"} | extra


@each_lesson
def test_a_lesson_away_from_its_folder_says_what_to_do(lesson, monkeypatch):
    monkeypatch.setitem(sys.modules, "rsq_helpers", None)
    with pytest.raises(ModuleNotFoundError, match="keep this lesson beside the folder rsq_helpers"):
        exec(cells(lesson, "code")[0].source, {})


def test_too_old_a_python_is_told_so(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ImportError, match=r"3\.11 or newer"):
        patch.setattr(sys, "version_info", (3, 10, 13))
        runpy.run_path(str(ROOT / "rsq_helpers" / "__init__.py"))


@each_lesson
def test_mathematics_keeps_to_what_every_viewer_typesets(lesson):
    for cell in cells(lesson, "markdown"):
        assert cell.source.count("$") % 2 == 0
        if "<details>" in cell.source:
            assert "$" not in cell.source  # some viewers do not typeset inside HTML
        for formula in re.findall(r"\$+([^$]+)\$+", cell.source):
            assert not re.search(r"[<>|*]|\\[\\,;!{}]", formula)  # Markdown would take these


@each_lesson
def test_links_lead_to_lessons(lesson):
    links = re.findall(r"\[([^\]]*)\]\(([^)]*)\)", prose(lesson))
    assert links
    for words, target in links:
        assert target.removesuffix(".ipynb") in LESSONS
        if number := re.search(r"\d+", words):
            assert int(number[0]) == int(target[:2])


@pytest.mark.parametrize(("lesson", "following"), list(pairwise(LESSONS)))
def test_a_lesson_ends_by_leading_to_the_next(lesson, following):
    assert f"({following}.ipynb)" in LESSONS[lesson].cells[-1].source.split("**Next:**")[1]


@each_lesson
def test_the_map_and_the_guide_give_the_lessons_own_timing(lesson):
    minutes = re.search(r"[Aa]bout (\d+) minutes", prose(lesson))[1]
    tables = [GUIDE.read_text(encoding="utf-8")]
    if lesson != "00_start_here":
        tables.append(prose("00_start_here"))
    for table in tables:
        assert re.search(rf"{lesson}\.ipynb\).*\| {minutes} \|", table)


@pytest.mark.parametrize(
    "place",
    sorted(
        {slip.lesson for slip in SLIPS.values()}
        | {place for name, place in vars(places).items() if name.isupper()}
        | set(re.findall(r'"(\d\d_\w+: [^"]+)"', KEYS))
    ),
)
def test_a_place_to_reread_exists(place):
    lesson, heading = place.split(": ", 1)
    assert heading in headings(lesson)


def test_the_guide_names_real_sections():
    named = re.findall(r'(\d+), "([^"]+)"', GUIDE.read_text(encoding="utf-8"))
    assert len(named) > 40
    for number, heading in named:
        assert heading in headings(list(LESSONS)[int(number)])
