import os
import re
import shutil
import zipfile

import pytest
from nbgrader.utils import notebook_hash

from autograde.feedback.page import Pages
from autograde.judge.keyed import KeyJudge
from autograde.support.errors import CannotRun
from tests.courses import RIGHT, filled_in, hand_in, load, named, nbgrader, rsq_here, save
from tests.pages.classes import KEYED_ANSWERS, feedback, mark_by_hand, read, report, rows, words


@pytest.fixture(scope="module")
def keyed_page(keyed):
    return feedback(keyed)


@pytest.fixture(scope="module")
def plain_page(plain):
    return feedback(plain)


def test_a_slip_is_named_with_its_hint_its_credit_and_its_lesson(keyed_page):
    said = words(keyed_page("cy"), "#q-r2")
    assert said.startswith("◐ Partly right r2 1 / 2 Your answer came to 0.")
    assert said.endswith("The slip: residual share. Which share? Reread “Mistake 1” in 06_x.")


def test_follow_through_keeps_its_marks_and_says_why(keyed_page):
    said = words(keyed_page("bea"), "#q-r2")
    assert said.startswith("✓ Follow-through r2 2 / 2")
    assert "follows from your own ssr" in said
    assert "Reread" not in said


def test_every_part_of_an_answer_gets_its_slip_and_its_lesson(keyed_page):
    page = keyed_page("bea")
    assert "The slips: took the predictor's unit; gave a ratio a unit." in words(page, "#q-units")
    assert rows(page, ".reread li") == [
        "“Lines” in 01_x for units",
        "“Sums” in 03_definition for ssr",
        "“Units” in 03_definition for units",
    ]


def test_own_numbers_and_prose_are_shown_and_the_introduction_is_folded(keyed_page):
    page = keyed_page("ada")
    assert re.search(r"SST is \d{3}", words(page))
    assert page.select_one(".answer .prose mfrac")
    assert 'r"""' not in words(page)
    assert words(page, ".instructions") == "Instructions An introduction."
    assert rows(page, "section h2") == [
        "1. Two sums",
        "2. Units",
        "3. A function",
        "4. In words",
    ]


def test_unfinished_marking_gives_no_total(keyed_page):
    assert words(keyed_page("ada"), ".total") == (
        "No total yet A person has still to mark 1 answer, worth 2 points. "
        "On the rest you have 6 of 6."
    )
    assert words(keyed_page("ada"), "#q-why") == "… Not marked yet why – / 2"


def test_a_true_zero_is_a_total(keyed_page):
    assert words(keyed_page("blank"), ".total") == "0 out of 8"
    assert words(keyed_page("blank"), "#q-why").startswith("○ Not attempted why 0 / 2")


def test_work_that_needs_a_person_has_no_mark(keyed_page, keyed):
    said = words(keyed_page("broken"))
    assert "No mark yet" in said and "A person needs to look at it" in said
    assert not re.search(r"\d", said)
    assert (keyed / "feedback/broken/hw/timestamp.txt").is_file()


def test_nothing_private_or_of_a_classmate_is_in_any_page(keyed_page, keyed):
    assert "271828" in (keyed / "autograded/bea/hw/hw.ipynb").read_text()
    assert "The function raised ValueError." in words(keyed_page("bea"), "#q-total")
    for student in KEYED_ANSWERS:  # `blank` used ada's id, which only the instructor is told
        page = (keyed / f"feedback/{student}/hw/hw.html").read_text()
        assert not re.search("271828|private rubric|model words|Model answer|y.sum", page)
        others = {*KEYED_ANSWERS, "broken"} - {student}
        assert not others & set(re.findall(r"\w+", words(keyed_page(student))))
    assert "blank" not in words(keyed_page("ada"))


def test_model_answers_are_for_the_students_own_numbers_and_letters(keyed_copy):
    page = feedback(keyed_copy, model_answers=True)("bea")
    ssr, _, units, function, why = rows(page, ".model")
    sst = int(re.search(r"SST is (\d+)", words(page))[1])
    added = int(re.search(r"came to (\d+)", words(page, "#q-ssr"))[1])
    assert int(ssr) == sst - (added - sst)
    assert re.fullmatch(r"[A-D]\. kg² [A-D]\. none", units)
    picked = named(load(keyed_copy / "autograded/bea/hw/hw.ipynb"), "units")["metadata"]["rsq"]
    assert units[0] == picked["given"][-1]  # bea picked kg² second
    assert (function, why) == ("def total(y): return y.sum()", "The model words.")
    assert not feedback(keyed_copy)("bea").select(".model")


def test_comments_and_reasons_for_overriding_are_shown(keyed_copy):
    mark_by_hand(keyed_copy, "bea", "why", 0.5, "- Names a share\n\nNot a cause: $r^2$\nSee me.")
    mark_by_hand(keyed_copy, "bea", "ssr", 1, reason="The wording was unclear.")
    page = feedback(keyed_copy)("bea")
    assert words(page, ".total") == "3.5 out of 8"  # 1 + 2 + 0 + 0 + 0.5
    assert words(page, "#q-ssr") == (
        "✓ Full marks ssr 1 / 1 Your marker set this mark by hand. The wording was unclear."
    )
    assert rows(page, "#q-why li") == ["Names a share"]
    assert page.select_one("#q-why math") and page.select_one("#q-why br")
    assert words(page, "#q-why").endswith("Reread “Causes” in 06_x.")


def test_a_late_penalty_comes_first_and_the_total_covers_every_notebook(plain_copy):
    late = (
        "The work was due on 1 January 2027 at 17:00 UTC. It was handed in on 2 January 2027 at "
        "19:30 UTC, 1 day 2 hours late. The course has its own rule for late work; your "
        "instructor can explain it."
    )
    assert late in words(feedback(plain_copy)("ada"), ".total")
    mark_by_hand(plain_copy, "ada", "meaning", 1.5)
    mark_by_hand(plain_copy, "ada", "draw", 4, "Neat.", notebook="two")
    page = feedback(plain_copy)("ada", "two")
    assert words(page, ".total") == (
        f"9.5 out of 12 Your answers earned 11.5, less a late penalty of 2. {late} "
        "That is for all of hw. This page is about two.ipynb."
    )
    assert words(page, "#q-draw") == "✓ Full marks draw 4 / 4 Your marker’s comment Neat."


def test_figures_are_shown_above_the_mark_of_their_task(plain_page):
    page = plain_page("ada", "two")
    figure = page.select_one(".answer img")
    assert figure["src"].startswith("data:image/png;base64,iVBOR")
    assert figure.find_next(class_="mark")["id"] == "q-draw"
    assert page.select_one('img[alt="The plan"]')["src"].startswith("data:image/svg+xml")


def test_a_notebook_that_was_not_handed_in_still_has_its_marks(plain_page):
    page = plain_page("half", "two")
    assert "two.ipynb was not in what you handed in" in words(page)
    assert rows(page, ".heading b:first-child") == ["○ Not handed in"] * 2
    assert rows(page, ".score") == ["0 / 1", "0 / 4"]


def assert_nothing_hidden(course):
    graded = (course / "autograded/mal/hw/two.ipynb").read_text()
    assert all(f"hidden {what}" in graded for what in ("printout", "message", "scheme"))
    for path in course.glob("feedback/*/hw/*.html"):
        assert not re.search(
            "hidden (p|m|s|TESTS)|314159|== 40|MARK SCH", str(read(path).main), re.I
        )
    page = read(course / "feedback/mal/hw/two.html")
    assert words(page, "#q-test_again").endswith(
        "0 / 1 The checks that you could see passed, but a hidden check failed (AssertionError)."
    )
    assert words(page, "details pre") == "assert sse([1], [1]) == 0"


def test_hidden_tests_and_mark_schemes_stay_hidden_even_with_model_answers(plain_copy):
    feedback(plain_copy, model_answers=True)
    assert_nothing_hidden(plain_copy)


@pytest.mark.slow
def test_work_graded_by_stock_nbgrader(plain, tmp_path):
    course = tmp_path / "course"
    shutil.copytree(plain, course, ignore=shutil.ignore_patterns("*.db*", "autograded", "feedback"))
    nbgrader(course, "generate_assignment", "hw", "--force")
    history = filled_in(course, {"again": "sse = lambda a, b: 0"}, name="two")
    history["cells"][-1]["source"] = "print(In)"  # a real kernel remembers the hidden tests
    hand_in(course, "mal", history, name="two.ipynb")
    nbgrader(course, "autograde", "hw", "--student", "mal")
    assert "2 not graded yet: no page" in rsq_here(course, "feedback", "hw")
    assert_nothing_hidden(course)
    assert rows(read(course / "feedback/mal/hw/hw.html"), ".score") == ["2 / 2", "0 / 3", "– / 2"]


def test_stale_pages_go_and_other_files_stay(plain_copy):
    feedback(plain_copy)
    folder = plain_copy / "feedback/ada/hw"
    scan = save(folder / "scan.html", "<p>The marker's own")
    renamed = shutil.copy(folder / "two.html", plain_copy / "feedback/mal/hw/old name.html")
    left = shutil.copytree(folder, plain_copy / "feedback/has_left/hw")
    hand_in(plain_copy, "ada", filled_in(plain_copy, {**RIGHT, "meaning": "Changed."}))
    feedback(plain_copy)
    assert list(folder.iterdir()) == [scan]
    assert not renamed.exists() and not (left / "hw.html").exists()


def test_a_comment_on_an_earlier_answer_is_held_back(plain_copy):
    mark_by_hand(plain_copy, "ada", "meaning", 2, "Well put.")
    hand_in(plain_copy, "ada", filled_in(plain_copy, {**RIGHT, "meaning": "Changed."}))
    rsq_here(plain_copy, "grade", "hw")
    assert words(feedback(plain_copy)("ada"), "#q-meaning") == "… Not marked yet meaning – / 2"


def test_a_lost_graded_notebook_is_reported(plain_copy):
    (plain_copy / "autograded/ada/hw/hw.ipynb").unlink()
    assert "missing or damaged for ada, so" in rsq_here(plain_copy, "feedback", "hw", status=3)
    assert rows(read(plain_copy / "feedback/ada/hw/hw.html"), ".score")[:2] == ["2 / 2", "3 / 3"]


def test_a_link_is_not_carried_to_the_student(keyed_copy):
    link = keyed_copy / "submitted/ada/hw/submission_secret.txt"
    link.symlink_to(keyed_copy / "source/hw_key.py")
    feedback(keyed_copy)
    assert [path.name for path in (keyed_copy / "feedback/ada/hw").iterdir()] == ["hw.html"]


@pytest.mark.slow
def test_the_pages_go_back_by_zip_and_by_nbgraders_exchange(plain_copy, tmp_path):
    rsq_here(plain_copy, "feedback", "hw", "--zip", tmp_path / "back.zip")
    pages = {f"{s}/{n}.html" for s in ("ada", "half", "mal") for n in ("hw", "two")}
    assert set(zipfile.ZipFile(tmp_path / "back.zip").namelist()) == pages
    submitted = plain_copy / "submitted/ada/hw"
    (submitted / "hw.ipynb").rename(submitted / "hw-Copy1.ipynb")
    rsq_here(plain_copy, "grade", "hw")
    rsq_here(plain_copy, "feedback", "hw")
    (exchange := tmp_path / "exchange").mkdir()
    options = ["--student", "ada", "--course", "stats", f"--Exchange.root={exchange}"]
    nbgrader(plain_copy, "release_feedback", "hw", *options)
    for handed_in, page in (("hw-Copy1", "hw"), ("two", "two")):
        fetched = notebook_hash(secret="s3cret", notebook_id=handed_in)  # as fetch_feedback does
        released = (exchange / f"stats/feedback/{fetched}.html").read_bytes()
        assert released == (plain_copy / f"feedback/ada/hw/{page}.html").read_bytes()


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "refusal", ["not something that rsq", "is a file", "read-only", "No work", "half-way"]
)
def test_a_refusal_leaves_the_last_feedback_whole(keyed_copy, monkeypatch, refusal):
    feedback(keyed_copy)
    mark_by_hand(keyed_copy, "ada", "why", 2)  # so her page, the first, would change
    last, options, own = keyed_copy / "feedback/eve/hw", [], Pages.own

    def fails_at_the_last(pages, result, cells):
        if result.student == "eve":
            raise CannotRun("half-way")
        return own(pages, result, cells)

    match refusal:
        case "not something that rsq":
            options = ["--zip", save(keyed_copy / "download.zip", "The LMS's")]
        case "is a file":
            shutil.rmtree(last)
            save(last, "")
        case "read-only":  # root may write anywhere, so the system's answer is stood in for
            monkeypatch.setattr(os, "access", lambda path, _: path != last)
        case "No work":
            with (keyed_copy / "source/hw_key.py").open("a") as key:
                key.write("changed = True\n")
        case "half-way":
            monkeypatch.setattr(Pages, "own", fails_at_the_last)
    before = everything_in(keyed_copy / "feedback")
    assert refusal in rsq_here(keyed_copy, "feedback", "hw", *options, status=1)
    assert everything_in(keyed_copy / "feedback") == before


def test_stored_slips_spare_the_key_and_older_notebooks_give_the_same_pages(
    keyed_copy, monkeypatch
):
    def pages():
        return words(feedback(keyed_copy)("bea")), words(report(keyed_copy), "#slips")

    with monkeypatch.context() as patch:
        patch.delattr(KeyJudge, "expected")
        stored = pages()
    assert all("gave a ratio a unit" in each for each in stored)
    for path in keyed_copy.glob("autograded/*/hw/hw.ipynb"):
        graded = load(path)
        for found in (cell["metadata"].get("rsq", {}) for cell in graded["cells"]):
            for newer in ("slips", "wrong_options", "ratio"):
                found.pop(newer, None)
        path.unlink()
        save(path, graded)
    assert pages() == stored


@pytest.mark.parametrize("command", ["feedback", "report"])
def test_nothing_graded_says_what_to_run(keyed_copy, command):
    with (keyed_copy / "source/hw_key.py").open("a") as key:
        key.write("changed = True\n")
    assert "Run: rsq grade hw" in rsq_here(keyed_copy, command, "hw", status=1)
