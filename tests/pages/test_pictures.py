"""A picture from a model answer reaches the markers, and no student."""

import shutil

import pytest

from tests.courses import filled_in, hand_in, make_course, rsq_here, save, written
from tests.pages.classes import SVG, feedback
from tests.review.marker import Marker


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("pictures")
    save(root / "source/hw/plot.svg", SVG)
    make_course(root, [written("why", "![](plot.svg)", 2)])
    assert not (root / "release/hw/plot.svg").exists()
    for student in ("ada", "bea"):
        hand_in(root, student, filled_in(root, {"why": "See ![](plot.svg)"}))
    rsq_here(root, "grade", "hw", "--no-sandbox")
    return root


def test_a_marker_sees_the_model_answers_picture(course):
    with Marker.at(course, "hw") as marker:
        assert "<img" in marker.ask("question", question="hw/why")["model"]


def test_it_never_stands_in_for_a_students_picture(course):
    shutil.copy(course / "source/hw/plot.svg", course / "autograded/ada/hw")  # as nbgrader does
    save(course / "autograded/bea/hw/plot.svg", SVG.replace("9", "8"))  # as her code would
    page = feedback(course)
    assert not page("ada").select(".answer img")
    assert page("bea").select(".answer img")
