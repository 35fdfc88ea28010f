"""What a lesson's page asks of Python, run here without a browser."""

import json
import re
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from autograde.site.lesson import lesson_page
from autograde.site.live.markup import code_cells
from autograde.site.live.parts import Exercise, Explorer, Question, parts_of
from autograde.site.live.rsq_page.jobs import job_for
from rsq_helpers import practice
from rsq_helpers.practice.catalogue import KINDS
from tests.course.lessons import BLANK, LESSONS, ROOT, each_lesson
from tests.site.answers import attempts

IMPORTS = "import numpy as np\nfrom rsq_helpers.practice import check"


def reply_to(**request):
    job = job_for(json.dumps(request))
    with chdir(ROOT / "course"):
        job.prepare()
        return json.loads(job.finish())


def check(typed, name="dogs_r_squared", above=""):
    cells = [IMPORTS, above, f'sst, sse = 80, 24\n\nanswer = ...\ncheck("{name}", answer)']
    return reply_to(job="check", cells=cells, cell=2, typed=typed)


@each_lesson
def test_every_exercise_responds_as_in_the_notebook(lesson):
    cells = code_cells(LESSONS[lesson])
    parts = {at: part for at, part in parts_of(cells).items() if isinstance(part, Exercise)}
    assert list(parts) == [at for at, cell in enumerate(cells) if BLANK.search(cell)]
    for cell, typed, response, is_right in attempts(lesson):
        is_sentence = parts[cell].is_sentence
        reply = reply_to(job="check", cells=cells, cell=cell, typed=typed, is_sentence=is_sentence)
        assert (reply["html"], reply["isSolved"], reply["printed"]) == (response, is_right, "")


@pytest.mark.parametrize(
    ("typed", "name", "meant"),
    [
        (" .70 ", "dogs_r_squared", 0.7),
        ("1 − 24 ÷ 80", "dogs_r_squared", 0.7),
        ("sse / sst", "dogs_r_squared", 0.3),
        ("sst", "dogs_ssr", 80),
        ("answer = 56", "dogs_ssr", 56),
        ("ssr = sst - sse", "dogs_ssr", 56),
        ("  left = sse / sst\n  1 - left", "dogs_r_squared", 0.7),
        ("70%", "dogs_r_squared", 70),
        ("056", "dogs_ssr", 56),
        ("56 kg²", "dogs_ssr", 56),
        ("0,7", "dogs_r_squared", (0, 7)),
        ("1.41 4.47", "two_residual_sizes", [1.41, 4.47]),
        ("1.41, 4.47", "two_residual_sizes", [1.41, 4.47]),
        ("b c", "dogs_units", "B C"),
        ("b, c", "dogs_units", "B C"),
        ("[B, C]", "dogs_units", "B C"),
        ("BC", "dogs_units", "B C"),
        ("“B C”", "dogs_units", "B C"),
        ("b", "constant_outcome", "B"),
        ("(c)", "constant_outcome", "C"),
        ("C.", "constant_outcome", "C"),
        ("c)", "constant_outcome", "C"),
    ],
)
def test_an_answer_is_read_as_it_was_meant(typed, name, meant):
    reply = check(typed, name, above="b, c = 2.2, 5")
    assert reply["html"] == practice.check(name, meant)._repr_html_()


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("2 * (3", "was never closed"),
        ("1 / 0", "ZeroDivisionError"),
        ("np.summ(3)", "summ"),
        ("ssr / 80", "NameError"),
        ("raise SystemExit", "last line"),
        ("import sys; sys.exit()", "SystemExit"),
        ("(" * 5000, "SyntaxError"),
        ("1+" * 50_000 + "1", "Error"),
        ("int('<img src=x>')", "&lt;img"),
    ],
    ids=lambda value: value[:20],
)
def test_python_that_fails_is_explained(typed, said):
    reply = check(typed)
    assert "could not work that out" in reply["html"] and said in reply["html"]
    assert not reply.get("isSolved")


def test_what_an_answer_prints_is_shown_up_to_a_limit():
    reply = check("for n in range(9999):\n    print(n)\n0.7")
    assert reply["isSolved"] and reply["printed"].startswith("0\n1\n")
    assert len(reply["printed"]) == 5000


def test_the_cells_above_run_only_for_an_answer_that_uses_them(tmp_path):
    ran = tmp_path / "ran"
    above = f"%time\nopen({str(ran)!r}, 'w').close()\nv = [0.2]\nv.append(0.5)\n1 / 0"
    assert check("sum(v for v in [0.3, 0.4])", above=above)["isSolved"] and not ran.exists()
    assert check("sum(v for v in v)", above=above)["isSolved"] and ran.exists()


@pytest.mark.parametrize("kind", KINDS)
def test_each_practice_question_takes_its_own_worked_answer(kind):
    cells = code_cells(LESSONS["07_check_your_understanding"])
    cell = next(at for at, source in enumerate(cells) if "question.check" in source)
    asked, twin = reply_to(job="ask", kind=kind, version=7), practice.question(kind, 7)
    assert asked["prompt"].startswith("<p>") and not re.search(r"[`$]", "".join(asked.values()))
    request = {"job": "check", "cells": cells, "cell": cell}
    request["twin"] = {"name": "question", "kind": kind, "version": 7}
    solved = reply_to(**request, typed=twin.solution)
    assert solved["isSolved"] and len(solved["figures"]) == (kind == "residual_plot")
    assert reply_to(**request, typed="-123")["html"] == twin.check(-123)._repr_html_()


def test_an_exercise_loads_no_matplotlib_and_an_explorer_no_ipython():
    cells = code_cells(LESSONS["01_lines_and_least_squares"])
    at = {type(part): at for at, part in parts_of(cells).items()}
    script = f"""
import json, sys
from rsq_page.jobs import job_for
for unwanted, request in [
    ("matplotlib", dict(job="check", cell={at[Exercise]}, typed="np.sqrt(2)")),
    ("IPython", dict(job="open", cell={at[Explorer]}, is_narrow=True)),
]:
    job = job_for(json.dumps(request | dict(cells={cells!r})))
    job.prepare()
    assert "could not work" not in job.finish() and unwanted not in sys.modules, unwanted
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT / "autograde/site/live", check=True)


def test_cells_are_known_by_what_they_call_under_any_name():
    cells = [
        "import rsq_helpers as rh\nfrom rsq_helpers.practice import check as mark, question",
        'guess = ...\nmark("rents", guess)',
        'guess = ...\nmark("rents", guess)',
        "rh.explorers.calculator('1 2')",
        "q = question('line')\nq",
        "a = ...\nq.check(a)",
        'answer = ...\ncheck("rents", answer)',  # someone else's check
        'mark("rents", 3)',
        "answer = ...\nprint(answer)",
        "%%bash\nls -l $HOME",
    ]
    assert parts_of(cells) == {
        1: Exercise("rents", ""),
        2: Exercise("rents-2", ""),
        3: Explorer("calculator"),
        4: Question("q"),
        5: Exercise("practice-line", "", twin={"name": "q", "kind": "line", "version": 1}),
    }


def test_a_result_is_folded_only_below_a_prediction():
    def tagged(tag, text, make=new_markdown_cell):
        return make(text, metadata={"tags": [tag]})

    cells = [
        new_markdown_cell("# Title"),
        tagged("result", "Stray"),
        tagged("predict", "> Which?"),
        tagged("result", "shown = 1", new_code_cell),
        tagged("result", "Because"),
        new_markdown_cell("After"),
    ]
    body = lesson_page("a", Path("a.ipynb"), new_notebook(cells=cells)).body
    (result,) = body.select(".result")
    assert result.text.split() == ["shown", "=", "1", "Because"] and not result.has_attr("hidden")
    assert body.find(id=result["data-prediction"]).text.strip() == "Which?"
