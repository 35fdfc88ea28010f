"""One class in which each student's notebook is damaged in its own way. Marks are by hand:
sst is worth 2 and sse 3."""

import json
import shutil

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograde.grade.marking import mark
from autograde.grade.runners import RunOptions, open_runner
from autograde.model.course import Course
from autograde.record.assignments import load_assignment
from autograde.support.errors import NeedsAPerson
from tests.courses import (
    REPO,
    RIGHT,
    answer,
    code,
    filled_in,
    graded,
    hand_in,
    load,
    make_course,
    named,
    nbgrader,
    notebook,
    rsq_here,
    save,
    stored,
    text,
)

SETUP, SST, TEST_SST, SSE, TEST_SSE, MEANING = 1, 3, 4, 6, 7, 9
STUB = "# YOUR CODE HERE\nraise NotImplementedError()"


def edit(at, **changes):
    return lambda cells: cells[at].update(changes)


def insert(at, cell):
    return lambda cells: cells.insert(at, cell)


def delete(at):
    return lambda cells: cells.pop(at)


def move(start, end):
    return lambda cells: cells.insert(end, cells.pop(start))


def duplicate(at, **changes):
    return lambda cells: cells.insert(at + 1, {**cells[at], **changes})


def append_to(at, line):
    return lambda cells: cells[at].update(source=f"{cells[at]['source']}\n{line}")


def skip(at):
    return lambda cells: cells[at]["metadata"].update(tags=["skip-execution"])


def strip(cells):
    for cell in cells:
        cell.update(metadata={})
        cell.pop("id", None)


def new_ids(cells):
    for number, cell in enumerate(cells):
        cell.update(metadata={"id": "colab"}, id=f"new{number}")


WRONG_SSE = edit(SSE, source="def sse(a, b):\n    return 1")
CELL_DAMAGE = {
    "sound": ([], 5),
    "copied_test": ([duplicate(TEST_SSE)], 5),
    "copied_stub_below_answer": ([duplicate(SST, source="sst = None"), move(SST + 1, SST)], 5),
    "copied_answer_then_corrected": ([WRONG_SSE, duplicate(SSE, source=RIGHT["sse"])], 5),
    "copied_test_used_for_work": (
        [
            edit(SSE, source="sse = helper"),
            duplicate(TEST_SST, source=RIGHT["sse"] + "\nhelper = sse"),
        ],
        5,
    ),
    "answer_copied_to_play_with_later": ([duplicate(SST, source="sst = 0"), move(SST + 1, SSE)], 5),
    "deleted_test": ([delete(TEST_SSE)], 5),
    "deleted_setup": ([delete(SETUP)], 5),
    "deleted_answer": ([delete(SSE)], 2),
    "deleted_answer_and_test_work_added": (
        [delete(TEST_SSE), delete(SSE), insert(SSE, code(RIGHT["sse"]))],
        5,
    ),
    "test_moved_up": ([move(TEST_SSE, 0)], 5),
    "setup_moved_down": ([move(SETUP, MEANING)], 5),
    "answers_swapped_on_purpose": ([edit(SST, source="sst = sse(y, [7] * 5)"), move(SSE, SST)], 5),
    "answer_as_markdown": ([edit(SST, cell_type="markdown")], 5),
    "test_as_raw": ([edit(TEST_SSE, cell_type="raw")], 5),
    "edited_test": ([WRONG_SSE, edit(TEST_SSE, source="pass")], 2),
    "edited_data": ([edit(SETUP, source="y = y_hat = [1]")], 5),
    "skipped_test": ([WRONG_SSE, skip(TEST_SSE)], 2),
    "skipped_answer": ([skip(SSE)], 5),
    "points_raised": ([lambda c: c[TEST_SST]["metadata"]["nbgrader"].update(points=99)], 5),
    "import_in_read_only_cell": (
        [
            append_to(SETUP, "from math import (\n    floor,\n)"),
            edit(SST, source="sst = floor(40.5)"),
        ],
        5,
    ),
    "answer_in_added_cell": ([edit(SST, source=STUB), insert(SST + 1, code("sst = 40"))], 5),
    "answer_below_its_test": ([edit(SST, source=STUB), insert(TEST_SST + 1, code("sst = 40"))], 5),
    "answer_typed_in_its_test": (
        [edit(SST, source=STUB), edit(TEST_SST, source="sst = 40\nassert sst > 0")],
        5,
    ),
    "name_reused_after_its_test": ([insert(TEST_SST + 1, code("sst = 0"))], 5),
    "stripped": ([strip], 5),
    "stripped_and_wrong": ([WRONG_SSE, strip], 2),
    "stripped_with_added_cells": (
        [insert(SSE, code("two = 2")), insert(SST, text("My notes")), strip],
        5,
    ),
    "stripped_with_edited_test": ([WRONG_SSE, edit(TEST_SSE, source="assert True"), strip], 2),
    "new_ids": ([new_ids], 5),
    "nonsense_metadata": ([edit(SST, metadata={"nbgrader": [1]}), edit(SSE, metadata=None)], 5),
    "half_a_character": ([insert(1, text("\ud83d"))], 5),
    "large_image": (
        [
            edit(
                MEANING,
                source="![](attachment:a)",
                attachments={"a": {"image/png": "A" * 20_000_000}},
            )
        ],
        5,
    ),
}


def version_3(found):
    old = nbformat.convert(nbformat.from_dict(found), 3)
    return json.dumps(old)


FILES = {
    "byte_order_mark": lambda nb: {"hw.ipynb": json.dumps(nb).encode("utf-8-sig")},
    "utf_16": lambda nb: {"hw.ipynb": json.dumps(nb).encode("utf-16")},
    "windows_line_ends": lambda nb: {"hw.ipynb": json.dumps(nb).replace("\\n", "\\r\\n")},
    "version_3": lambda nb: {"hw.ipynb": version_3(nb)},
    "other_kernel_and_broken_widgets": lambda nb: {
        "hw.ipynb": {**nb, "metadata": {"kernelspec": {"name": "mine"}, "widgets": {"x": {}}}}
    },
    "renamed": lambda nb: {"Copy of hw (2).ipynb": nb},
    "added_extension": lambda nb: {"hw.ipynb.json": nb},
    "no_extension": lambda nb: {"hw": nb},
    "in_a_folder": lambda nb: {"hw/hw.ipynb": nb, "__MACOSX/hw/._hw.ipynb": b"\0"},
    "identical_copies": lambda nb: {"hw.ipynb": nb, "hw-Copy1.ipynb": nb},
    "with_a_scratch_notebook": lambda nb: {"hw.ipynb": nb, "Untitled.ipynb": notebook([code("1")])},
}
OTHER = notebook(
    [text("# Trees"), answer("sst", "sst = 40"), graded("test_sst", "assert len(forest) == 12")]
)
NOT_GRADABLE = {
    "truncated": (lambda nb: {"hw.ipynb": json.dumps(nb)[:500]}, "cut short"),
    "empty": (lambda nb: {"hw.ipynb": ""}, "is empty"),
    "web_page": (lambda nb: {"hw.ipynb": "<!DOCTYPE html>"}, "web page"),
    "other_assignment_with_the_same_ids": (lambda nb: {"hw.ipynb": OTHER}, "another notebook"),
    "only_a_pdf": (lambda nb: {"hw.pdf": "%PDF"}, "found hw.pdf"),
    "other_json": (lambda nb: {"hw.ipynb": "[1, 2]"}, "has no cells"),
    "two_versions": (
        lambda nb: {"hw.ipynb": nb, "hw (1).ipynb": json.dumps(nb).replace("sst = 40", "sst = 4")},
        "different versions",
    ),
    "deep": (lambda nb: {"hw.ipynb": "[" * 200 + "]" * 200}, "c.Rsq.json_depth"),
    "very_deep": (lambda nb: {"hw.ipynb": "[" * 10**6}, "c.Rsq.json_depth"),
    "many_cells": (lambda nb: {"hw.ipynb": notebook([text("")] * 2001)}, "c.Rsq.cells"),
    "large": (lambda nb: {"hw.ipynb": nb, "video": bytes(31 * 2**20)}, "c.Rsq.submission_mb"),
    "many_files": (
        lambda nb: {"hw.ipynb": nb} | {str(n): "" for n in range(60)},
        "c.Rsq.submission_files",
    ),
    "bad_timestamp": (lambda nb: {"hw.ipynb": nb, "timestamp.txt": "soon"}, "holds no time"),
}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    config = "c.Rsq.submission_mb = 30\nc.Rsq.submission_files = 50"
    return make_course(tmp_path_factory.mktemp("a course"), config=config)


@pytest.fixture(scope="module")
def printed(course):
    for student, (changes, _) in CELL_DAMAGE.items():
        found = filled_in(course, RIGHT)
        for change in changes:
            change(found["cells"])
        hand_in(course, student, found)
    for student, files in (
        FILES | {name: make for name, (make, _) in NOT_GRADABLE.items()}
    ).items():
        for name, content in files(filled_in(course, RIGHT)).items():
            hand_in(course, student, content, name=name)
    hand_in(course, "work_in_the_copy", filled_in(course, {}))
    hand_in(course, "work_in_the_copy", filled_in(course, RIGHT), name="hw-Copy1.ipynb")
    below = filled_in(course, {})
    below["cells"].append(text("It is a share."))
    hand_in(course, "written_below", below)
    before = contents(course / "submitted")
    output = rsq_here(course, "grade", "hw", status=3)
    assert contents(course / "submitted") == before
    return output


def total(course, student):
    return sum(stored(course)[student][test] for test in ("test_sst", "test_sse"))


@pytest.mark.parametrize("student", CELL_DAMAGE)
def test_damaged_cells_get_the_mark_of_the_work(course, printed, student):
    assert total(course, student) == CELL_DAMAGE[student][1]
    nbformat.validate(load(course / "autograded" / student / "hw/hw.ipynb"))


@pytest.mark.parametrize("student", [*FILES, "work_in_the_copy"])
def test_files_are_found_and_read(course, printed, student):
    assert total(course, student) == 5


@pytest.mark.parametrize("student", NOT_GRADABLE)
def test_what_cannot_be_graded_has_a_cause_and_no_mark(course, printed, student):
    (line,) = [line for line in printed.splitlines() if line.startswith(f"  {student}:")]
    assert NOT_GRADABLE[student][1] in line
    assert student not in stored(course)


def test_a_written_answer_below_its_cell_goes_to_a_marker(course, printed):
    found = load(course / "autograded/written_below/hw/hw.ipynb")
    assert named(found, "meaning")["source"] == "It is a share."
    assert stored(course)["written_below"]["meaning"] is None
    assert stored(course)["sound"]["meaning"] == 0


@pytest.mark.slow
@pytest.mark.slow
def test_stock_feedback_is_not_tripped_by_a_spare_notebook(course, printed):
    nbgrader(course, "generate_feedback", "hw", "--student", "with_a_scratch_notebook")


SHARED = [  # one for each kind of damage that docs/grading.md says stock nbgrader mends too
    "copied_test",
    "deleted_test",
    "deleted_setup",
    "skipped_test",
    "stripped_with_added_cells",
    "import_in_read_only_cell",
    "test_moved_up",
    "deleted_answer",
]


@pytest.mark.slow
def test_stock_nbgrader_mends_the_same_with_the_shipped_config(course, printed, tmp_path):
    make_course(tmp_path, config=(REPO / "nbgrader_config.py").read_text())
    for student in SHARED:
        shutil.copytree(course / "submitted" / student, tmp_path / "submitted" / student)
    found = filled_in(tmp_path, {"meaning": ""})
    hand_in(tmp_path, "emptied", found)
    found["cells"].append(text("It is a share."))
    hand_in(tmp_path, "written_below", found)
    nbgrader(tmp_path, "autograde", "hw")
    assert [total(tmp_path, s) for s in SHARED] == [CELL_DAMAGE[s][1] for s in SHARED]
    assert [stored(tmp_path)[s]["meaning"] for s in ("emptied", "written_below")] == [0, None]


def test_repairs_are_reported_and_sound_work_has_none(printed):
    assert "copied_test: Counted the copied cell test_sse once." in printed
    assert "sound:" not in printed


@pytest.fixture(scope="module")
def marker(course):
    assignment = load_assignment(Course(course), "hw")
    with open_runner(assignment, RunOptions()) as runner:
        yield lambda content: mark(assignment, {"hw.ipynb": content}, runner.run)


ELSEWHERE = {
    "above": [insert(MEANING, text("It is a share."))],
    "in_the_prompt": [append_to(MEANING - 1, "It is a share.")],
    "as_code_in_its_place": [insert(MEANING + 1, code("# It is a share.")), delete(MEANING)],
}


@pytest.mark.parametrize("where", ELSEWHERE)
def test_a_written_answer_beside_its_cell_is_not_taken_for_none(course, marker, where):
    found = filled_in(course, {})
    for change in ELSEWHERE[where]:
        change(found["cells"])
    (judged,) = marker(json.dumps(found).encode()).notebooks
    assert judged.scores["meaning"] is None
    assert "It is a share." in named({"cells": judged.cells}, "meaning")["source"]


def test_code_that_was_taken_out_does_not_overwrite_an_answer(tmp_path):
    """Stock nbgrader leaves such cells out, and gives these students full marks."""
    stub = "def f():\n    ### BEGIN SOLUTION\n    return n\n    ### END SOLUTION"
    cells = [text("# Go"), answer("n", "n = 1"), text("Next"), answer("f", stub)]
    course = make_course(tmp_path, [*cells, graded("test", "assert f() == 1")])
    for student, change in {"deleted": delete(3), "emptied": edit(3, source="")}.items():
        found = filled_in(course, {"n": "def f(): return 1"})
        change(found["cells"])
        hand_in(course, student, found)
    rsq_here(course, "grade", "hw")
    assert stored(course) == {"deleted": {"test": 1}, "emptied": {"test": 1}}


place = st.integers(0, 6)
any_damage = st.one_of(
    st.builds(move, place, place),
    st.builds(duplicate, place),
    st.builds(skip, place),
    st.builds(insert, place, st.sampled_from([code("print(1)"), code("1 / 0"), text("note")])),
    st.builds(
        lambda at, kind: edit(at, cell_type=kind), place, st.sampled_from(["raw", "markdown"])
    ),
)


@settings(derandomize=True, deadline=None, max_examples=120)
@given(st.booleans(), st.lists(any_damage, max_size=4), st.sets(st.sampled_from([1, 2, 4, 5, 7])))
def test_damage_that_spares_the_answers_leaves_the_mark_alone(course, marker, right, damage, lost):
    found = filled_in(course, RIGHT if right else RIGHT | {"sst": "sst = 41"})
    found["cells"] = [cell for at, cell in enumerate(found["cells"]) if at not in sorted(lost)[:3]]
    for change in damage:
        change(found["cells"])
    assert marker(json.dumps(found).encode()).total == (5 if right else 3)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.data())
def test_damaged_bytes_never_crash_raise_a_mark_or_give_a_silent_zero(course, marker, data):
    content = json.dumps(filled_in(course, RIGHT | {"sst": "sst = 0"})).encode()
    at = data.draw(st.integers(0, len(content) - 1))
    end = at + data.draw(st.sampled_from([0, 1, 5, 200, len(content)]))
    junk = data.draw(st.sampled_from([b"", b"x", b'"', b"\xff", b"]", b"null"]))
    damaged = content[:at] + junk + content[end:]
    try:
        marked = marker(damaged)
    except NeedsAPerson as problem:
        assert "hw.ipynb" in str(problem)
    else:
        answer_survives = json.dumps(RIGHT["sse"]).encode() in damaged
        assert marked.total == 3 if answer_survives else marked.total <= 3


def test_a_link_in_a_submission_is_not_followed(course, printed, tmp_path):
    secret = save(tmp_path / "secret.txt", "secret")
    folder = hand_in(course, "linker", filled_in(course, RIGHT)).parent
    (folder / "data.txt").symlink_to(secret)
    (folder / "more").symlink_to(tmp_path)
    assert "Left out data.txt" in rsq_here(course, "grade", "hw", "--student", "linker")
    assert [path.name for path in (course / "autograded/linker/hw").iterdir()] == ["hw.ipynb"]
