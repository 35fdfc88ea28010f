"""What is done once before the fork is used where it holds, and only there."""

import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from IPython.core.inputtransformer2 import TransformerManager

from autograde.model.course import Course
from autograde.record.assignments import load_assignment
from autograde.record.writer import Graded, _write_files
from autograde.run.forking.csv_reads import csv_reads
from autograde.run.job import Code, Job, Setup
from autograde.run.shell.compiling import Transformer
from tests.courses import (
    answer,
    filled_in,
    graded,
    hand_in,
    make_course,
    read_only,
    rsq,
    save,
    shells,
    stored,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the fork server is Linux's")

ROWS = 50_000
TOTAL = ROWS * (ROWS - 1) // 2
TABLE = "\n".join(["n,kind", *(f"{n},a" for n in range(ROWS))]).encode()
FILES = {
    "data/big.csv": TABLE,
    "odd.csv": TABLE + b"\n1,2,3",
    "small.csv": b"n\n1",
}
READ = "table = pd.read_csv('data/big.csv')"
READ_ODD = "pd.read_csv('odd.csv', on_bad_lines='warn');"
WARNS = "1 is 1"
FUTURE = "from __future__ import annotations"
ANNOTATED = "def f(x: missing): pass\nf.__annotations__"
BROKEN = {
    "def broken(:": "SyntaxError",
    "# What is wrong?\nif True:\n    a = 1\n  b = 2": "IndentationError",
}
SETUP = Setup(
    files=FILES,
    imports=["import pandas"],
    given_cells=[READ, READ_ODD, WARNS, FUTURE, ANNOTATED, "shown = 6 * 7\nshown", *BROKEN],
)
# Notes the files that are parsed, and what is compiled.
WATCH = """import sys, pandas as pd
from pandas.io.parsers import readers
parsed, compiled, usual = [], [], readers._read
readers._read = lambda path, options: parsed.append(path) or usual(path, options)
sys.addaudithook(lambda event, args: event == "compile" and compiled.append(args[0]))"""


@pytest.fixture(scope="module")
def run():
    with shells(SETUP) as workers:

        def last_cell(*cells, files=None):
            job = Job([list(map(Code, [WATCH, *cells]))], files or {})
            outputs = workers.run(job).outputs[0][-1]
            return "".join(
                o.get("text") or o.get("ename") or o["data"]["text/plain"] for o in outputs
            )

        yield last_cell


def test_a_given_read_of_a_large_table_parses_nothing(run):
    assert run(READ, "int(table.n.sum()), len(parsed)") == f"({TOTAL}, 0)"


def test_changes_to_the_table_reach_no_later_read_and_no_other_student(run):
    spoil = "table.loc[:, 'n'] = 0"
    assert run(READ, spoil, READ, "int(table.n.sum())") == str(TOTAL)
    assert run(READ, "int(table.n.sum())") == str(TOTAL)


@pytest.mark.parametrize(
    "cells, total",
    [
        (["table = pd.read_csv('data/big.csv', nrows=4)"], 0 + 1 + 2 + 3),
        (["with open('data/big.csv', 'r+') as f: f.write('n,kind\\n9')", READ], TOTAL + 9),
        (["pd.options.future.infer_string = not pd.options.future.infer_string", READ], TOTAL),
        (["table = pd.read_csv(open('data/big.csv'))"], TOTAL),
    ],
)
def test_any_other_read_is_parsed(run, cells, total):
    assert run(*cells, "int(table.n.sum()), len(parsed)") == f"({total}, 1)"


def test_a_table_that_has_gone_is_missing(run):
    assert run("import os; os.remove('data/big.csv')", READ) == "FileNotFoundError"


def test_warnings_are_given_in_the_notebook(run):
    assert "Skipping line" in run(READ_ODD)
    assert "SyntaxWarning" in run(WARNS)


def test_pandas_blames_the_notebooks_line_for_a_warning(run):
    read = "pd.read_csv('small.csv', sep=';;');"
    unwatched = "readers._read = usual"
    assert read in run(unwatched, read)
    assert not run(
        unwatched, "import warnings; warnings.filterwarnings('ignore', module='__main__')", read
    )


@pytest.mark.parametrize("cell", BROKEN)
def test_a_broken_given_cell_fails_only_when_it_is_run(run, cell):
    assert run(cell) == BROKEN[cell]


def test_only_literal_reads_of_large_given_files_are_done_ahead():
    cell = """%matplotlib inline
# pd.read_csv('odd.csv')
a = pd.read_csv(
    "./data/big.csv", usecols=("n",))
b = ____
pd.read_csv('small.csv'), pd.read_csv('absent.csv'), pd.read_csv(name)
pd.read_csv('odd.csv', sep=mark), pd.read_csv('odd.csv', **options)"""
    assert csv_reads(Setup(files=FILES, given_cells=[cell])) == [
        ("data/big.csv", "{'usecols': ('n',)}")
    ]


def test_a_given_cell_is_not_compiled_again(run):
    count = "len(compiled)"
    assert run("shown = 6 * 7\nshown") == "42"
    assert run("shown = 6 * 7\nshown", count) == run(count) != run("shown = 6 * 8\nshown", count)


def test_a_future_import_holds_for_later_given_cells(run):
    assert run(ANNOTATED) == "NameError"
    assert run(FUTURE, ANNOTATED) == "{'x': 'missing'}"


PIECES = ["x", " = ", "%", "!", "?", ",", ";", "/", ">>> ", "... ", "In [1]: ", "[ins] ", "'''"]
PIECES += ["\n", "\n", " ", "\t", "\\\n", "\r\n", "\f", "(", ")", "#", "1", "%%time\n"]


@settings(derandomize=True, max_examples=1500, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_a_cell_is_transformed_as_ipython_does(cell):
    def outcome(transformer):
        try:
            return transformer.transform_cell(cell)
        except Exception as error:
            return type(error)

    assert outcome(Transformer()) == outcome(TransformerManager())


SEARCH = """import gc
wanted = 'hidden_' + 'column'
def holds(value):
    return isinstance(value, str) and wanted in value and value is not wanted or (
        type(value) is tuple and any(map(holds, value)))
gc.unfreeze()
found = any(holds(part) for each in gc.get_objects() for part in gc.get_referents(each))"""


def test_hidden_tests_are_not_among_what_a_shell_holds(tmp_path):
    hidden = "### BEGIN HIDDEN TESTS\nhidden_column = 1\n### END HIDDEN TESTS"
    cells = [answer("look", "found = False"), graded("unseen", f"assert not found\n{hidden}")]
    for name, more, mark in ("kept", [], 1), ("shown", [read_only("c", "hidden_column = 1")], 0):
        course = make_course(tmp_path / name, cells + more)
        hand_in(course, "ana", filled_in(course, {"look": SEARCH}))
        rsq(course, "grade", "hw")
        assert stored(course)["ana"]["unseen"] == mark


@pytest.mark.parametrize("permissions, copies", [(444, 1), (644, 3)])
def test_graded_folders_share_a_large_file_only_if_it_is_read_only(tmp_path, permissions, copies):
    save(tmp_path / "source/hw/big.csv", "1\n" * 600_000)
    course = make_course(tmp_path, config=f"c.Autograde.permissions = {permissions}")
    batch = {name: Graded(name, files={"own": b"own"}, fixed=["big.csv"]) for name in "abc"}
    for _ in ("grade", "regrade"):
        _write_files(load_assignment(Course(course), "hw"), batch)
        paths = list(course.glob("autograded/*/hw/big.csv"))
        assert [path.read_text() for path in paths] == ["1\n" * 600_000] * 3
        assert len({path.stat().st_ino for path in paths}) == copies
