"""A student in a shell, who types the id late or changes it."""

import re
import sys
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from autograde.keys import load_script
from rsq_helpers import changed_id, failed_cells
from rsq_helpers.check import session

OWN_NUMBERS = """
def total(draw): return draw.integer(1000, 9999)
def same(draw): return 5
def units(draw): return draw.options("kg", "m", "s", "none")
"""
SUMMARY = "check.summary('typed', 'computed', 'unit')"
CELLS = [
    "from rsq_helpers import check\nfrom rsq_helpers.personal import Personal\n"
    "my = Personal(student_id, own_numbers)\ntotal = my.total\nprint('total', total)",
    "my.units",
    "print(total + 1)",
    "print('plain')",
    "typed = {typed}\ncomputed = my.same + total\nunit = {unit!r}",
    "check.number('typed'), check.number('computed')",
    "check.choice('unit', my.units)",
    SUMMARY,
]


@pytest.fixture
def run_all(notebook, monkeypatch, tmp_path, capsys):
    """Restarts, runs every cell, and returns the shell and all that it showed."""
    (tmp_path / "own_numbers.py").write_text(OWN_NUMBERS)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setattr(sys, "displayhook", sys.displayhook)

    def run(student_id, typed=7, unit="A", more=()):
        InteractiveShell.clear_instance()
        session._checks_run.clear()
        monkeypatch.setattr(failed_cells, "unset", set())
        changed_id._read.cache_clear()
        shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
        shell.push({"own_numbers": load_script(tmp_path / "own_numbers.py")})
        for cell in [f"student_id = {student_id!r}", *CELLS, *more]:
            shell.run_cell(cell.format(typed=typed, unit=unit), store_history=True).raise_error()
        return shell, capsys.readouterr().out

    yield run
    InteractiveShell.clear_instance()


def summary(shell):
    return repr(shell.run_cell(SUMMARY).result)


def test_a_blank_id_shows_no_number_or_option_and_nothing_is_ready(run_all):
    shell, shown = run_all("")
    total = shell.user_ns["total"]
    assert [s for s in (str(total), str(total + 1), "kg", "Ready") if s in shown] == []
    assert shell.run_cell("my.units").result is None  # which a kernel sends without printing
    assert "plain" in shown and shown.count("Type your student id") >= 3
    assert "Type your student id" in summary(shell)


@pytest.mark.parametrize("first", ["", "ada"])
def test_typed_answers_must_be_redone_after_a_change_and_a_restart(run_all, first):
    run_all(first)
    for _ in range(2):
        shell, shown = run_all("bo")
        assert f"total {shell.user_ns['total']}" in shown
        assert summary(shell).endswith("so do again: typed, unit.")
    shell, _ = run_all("bo", typed=8)
    assert summary(shell).endswith("so do again: unit.")
    shell.run_cell("check.keep('unit')")
    assert "Ready" in summary(run_all("bo", typed=8)[0])


@pytest.mark.parametrize(
    ("cells", "is_named"),
    [
        (["v = sum(n for n in range(total) if n != 7)"], True),
        (["odd = 7", "v = total - odd"], True),
        (["def less(n):\n    return n - 7", "v = less(total)"], True),
        (["v = []\nv.append(total - 7)"], True),
        (["v = total\nv -= 7\nv += total"], True),
        (["v = 'It is the larger one.'"], True),
        (["half = total", "v = half + my.same"], False),
    ],
)
def test_an_answer_that_uses_a_literal_is_named_though_it_was_never_checked(
    run_all, cells, is_named
):
    run_all("ada", more=cells)
    shell, _ = run_all("bo", more=cells)
    assert ("do it again" in repr(shell.run_cell("check.answer('v')").result)) == is_named


@pytest.mark.parametrize(
    "edited", [["odd = 3", "v = total - odd"], ["odd = 7", "v = total + odd"]], ids=str
)
def test_an_edit_to_the_answer_or_to_its_literal_settles_it(run_all, edited):
    run_all("ada", more=["odd = 7", "v = total - odd"])
    shell, _ = run_all("bo", more=edited)
    assert "Ready" in repr(shell.run_cell("check.answer('v')").result)


def test_an_answer_that_was_filled_in_after_the_id_was_typed_is_ready(run_all):
    stub = "def less(n):\n    {}\nv = less(7)"
    run_all("", more=[stub.format("...")])
    shell, _ = run_all("bo", more=[stub.format("return total - n")])
    assert "Ready" in repr(shell.run_cell("check.answer('v')").result)


def test_a_leftover_keep_does_not_approve_a_later_change(run_all):
    leftover = ["check.keep('unit')"]
    run_all("ada")
    assert "unit" not in summary(run_all("bo", more=leftover)[0])
    shell, _ = run_all("cy", more=leftover)
    assert "unit" in summary(shell)
    advice = repr(shell.run_cell("check.choice('unit', my.units)").result)
    shell.run_cell(re.search(r"check\.keep\(.*\)", advice)[0]).raise_error()
    assert "unit" not in summary(shell)


def test_going_back_to_the_first_id_needs_nothing_redone(run_all):
    run_all("ada"), run_all("bo")
    assert "Ready" in summary(run_all(" ADA")[0])


def test_an_id_that_is_retyped_but_not_run_through_is_not_ready(run_all):
    shell, _ = run_all("ada")
    shell.run_cell("student_id = 'bo'")
    assert "Run every cell from the top" in summary(shell)


@pytest.mark.parametrize("content", [b"", b"[1]", b'{"typed": 3}', b"\xff"])
def test_a_damaged_memory_is_started_afresh(run_all, tmp_path, content):
    path = Path(tmp_path, changed_id.FILE)
    path.parent.mkdir()
    path.write_bytes(content)
    assert "Ready" in summary(run_all("ada")[0])


@pytest.mark.parametrize(
    ("cell", "is_ready"),
    [
        ("typed = ...8", False),
        ("\n\nother = 1\ntyped = B", False),
        ("other = 1 / 0\ntyped = 8", False),
        ("typed = max(\n    8,\n    2.0 ^ 3,\n)", False),
        ("\n\ntyped = 8\nother = 1 / 0", True),
        ("typed == B", True),
    ],
)
def test_a_check_does_not_pass_the_value_from_before_an_error(run_all, cell, is_ready):
    shell, _ = run_all("ada")
    assert not shell.run_cell(cell).success
    said = repr(shell.run_cell("check.number('typed')").result)
    assert ("Ready" if is_ready else "stopped with an error") in said
    assert ("Every question has an answer" in summary(shell)) == is_ready

    shell.run_cell("other, typed = 1, 7")
    assert "Ready" in repr(shell.run_cell("check.number('typed')").result)


def test_a_name_with_a_capital_letter_is_pointed_out(run_all):
    shell, _ = run_all("ada")
    assert "You have set Slope" in repr(shell.run_cell("Slope = 2\ncheck.number('slope')").result)


def test_a_prediction_for_one_point_counts_as_a_number_in_a_list(run_all):
    shell, _ = run_all("ada")
    cell = "import numpy\npair = [5, numpy.array([6.5])]\ncheck.numbers('pair', 2)"
    assert "pair is [5, 6.5]" in repr(shell.run_cell(cell).result)
