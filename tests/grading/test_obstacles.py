"""The saved notebook says whose fault an error is. By hand: sst is worth 2 and sse 3."""

import platform

import pytest

from tests.courses import (
    HOMEWORK,
    RIGHT,
    answer,
    as_run,
    code,
    exported,
    filled_in,
    graded,
    hand_in,
    make_course,
    named,
    rsq_here,
    stored,
)

SST, SSE = RIGHT["sst"], RIGHT["sse"]
WRONG_SSE = "def sse(a, b):\n    return 0"
DROPPED = "import math\nmath.gone(1)"  # as a function that a later version has removed
HELD = None

# The answers, and the marks for sst and sse.
NEVER_RUN = {
    "package": ({"sse": f"import absent_package\n{SSE}"}, (2, HELD)),
    "part_of_a_package": ({"sst": f"from mpl_toolkits.absent import Map\n{SST}"}, (HELD, 3)),
    "refused": ({"sse": f"open(OUTSIDE).read()\n{SSE}"}, (2, HELD)),
    "refused_under_test": ({"sse": "def sse(a, b):\n    open(OUTSIDE)"}, (2, HELD)),
    "refusal_is_wrapped": (
        {"sst": "try: sst = open(OUTSIDE)\nexcept OSError: raise ValueError('no data')"},
        (HELD, 3),
    ),
    "refusal_costs_nothing": ({"sse": f"{SSE}\nopen(OUTSIDE)"}, (2, 3)),
    "file_was_not_written": (
        {"sst": f"{SST}\nimport absent\nabsent.save('a.txt')", "sse": f"open('a.txt')\n{SSE}"},
        (2, HELD),
    ),
    "command": ({"sst": "!absent-tool", "sse": f"open('made.txt')\n{SSE}"}, (0, HELD)),
    "unrelated_mistake": ({"sst": f"import absent_package\n{SST}", "sse": WRONG_SSE}, (HELD, 0)),
    "needed_later": (
        {"sst": f"{SST}\nfrom absent_package import square", "sse": "def sse(a, b): square(a)"},
        (2, HELD),
    ),
    "any_name_may_be_needed": (
        {"sst": f"{SST}\nfrom absent_package import *", "sse": "def sse(a, b): square(a)"},
        (2, HELD),
    ),
    "changed_in_place": (
        {"sst": f"{SST}\nimport absent\ny.append(0)", "sse": WRONG_SSE},
        (2, HELD),
    ),
    "changed_by_a_helper": (
        {"sst": f"{SST}\ndef pad(): y.append(0)\nimport absent\npad()", "sse": WRONG_SSE},
        (2, HELD),
    ),
    "helper_changes_something_else": (
        {"sst": f"{SST}\nz = []\ndef pad(): z.append(sum([]))\nimport absent\npad()"}
        | {"sse": "def sse(a, b): return sum([])"},
        (2, 0),
    ),
    "helper_only_calls_a_wrong_answer": (
        {"sse": f"{WRONG_SSE}\ndef show(): print(sse(1, 2))\nimport absent\nshow()"},
        (2, 0),
    ),
    "changed_by_a_method": (
        {
            "sst": f"{SST}\nclass P:\n  def go(self): y.append(0)\np = P()\nimport absent\np.go()",
            "sse": WRONG_SSE,
        },
        (2, HELD),
    ),
    "changed_through_two_helpers": (
        {"sst": f"{SST}\ndef a(): y.append(0)\ndef b(): a()\nimport absent\nb()", "sse": WRONG_SSE},
        (2, HELD),
    ),
    "changed_by_a_call_whose_result_is_kept": (
        {"sst": f"{SST}\ndef a(): y.append(0)\nimport absent\nn = a()", "sse": WRONG_SSE},
        (2, HELD),
    ),
    "helper_only_reads_it": (
        {"sst": f"{SST}\ndef show(): print(y)\nimport absent\nshow()", "sse": WRONG_SSE},
        (2, 0),
    ),
    "wrong_before_the_import": ({"sst": "sst = 41\nimport absent_package"}, (0, 3)),
    "own_name_error_first": (
        {"sst": f"import absent\n{SST}", "sse": "sse = typo + sst"},
        (HELD, 0),
    ),
    "mistake_after_colab": ({"sst": "from google.colab import drive\nsst = 41"}, (0, 3)),
    "other_error": ({"sst": f"{DROPPED}\n{SST}"}, (0, 3)),
    "misspelt_file": ({"sst": f"open('pionts.csv')\n{SST}"}, (0, 3)),
    "prints_a_refusal": ({"sst": "print('Permission denied')\nsst = 41"}, (0, 3)),
    "raises_a_refusal": ({"sst": "raise PermissionError('Permission denied')"}, (0, 3)),
    "does_without_a_file": ({"sst": "try: open('/Users/me/a')\nexcept OSError: sst = 41"}, (0, 3)),
}
RAN_CLEANLY = {
    "library_differs": ({"sst": f"{DROPPED}\n{SST}"}, (HELD, 3)),
    "library_differs_under_test": ({"sse": "import math\ndef sse(a, b): math.gone"}, (2, HELD)),
    "python_differs": ({"sst": f"{SST}\nprint sst"}, (HELD, 3)),
    "own_database": ({"sst": f"import sqlite3\nsqlite3.connect('/Users/me/a')\n{SST}"}, (HELD, 3)),
    "program": ({"sst": f"import subprocess\nsubprocess.run(['absent-tool'])\n{SST}"}, (HELD, 3)),
    "starts_with_blank_lines": ({"sst": f"\n\n\nsst = 41\n{DROPPED}"}, (0, 3)),
    "leftover_variable": ({"sst": "sst = from_a_deleted_cell"}, (0, 3)),
    "name_lost_from_a_star_import": ({"sst": "from math import *\nsst = gone(40)"}, (HELD, 3)),
    "name_lost_from_pylab": ({"sst": "%pylab inline\ndel sum\nsst = gone(40)"}, (HELD, 3)),
    "name_lost_from_exec": ({"sst": "exec('from math import *')\nsst = gone(40)"}, (HELD, 3)),
    "raises_if_not_their_computer": (
        {"sst": f"import os\nif not os.path.exists('/Users/me'): raise SystemError('x')\n{SST}"},
        (HELD, 3),
    ),
    "asserts_in_a_function": (
        {"sst": f"import os\ndef look(): assert os.path.exists('/Users/me')\nlook()\n{SST}"},
        (HELD, 3),
    ),
    "set_too_late_beside_a_star_import": ({"sst": "from math import *\nsst = n\nn = 40"}, (0, 3)),
    "asserts_something_of_the_machine": (
        {"sst": f"import os\nplace = '/Users/me'\nassert os.path.exists(place)\n{SST}"},
        (HELD, 3),
    ),
    "asserts_its_own_wrong_answer": ({"sst": "sst = 41\nassert sst == 40"}, (0, 3)),
    "looks_on_their_own_computer": (
        {"sst": "import os\nif os.path.exists('/Users/me/a'):\n    n = 40\nsst = n"},
        (HELD, 3),
    ),
    "catches_a_missing_package": (
        {"sst": f"try: import absent\nexcept ImportError: pass\n{SST}", "sse": "sse = absent.sse"},
        (2, HELD),
    ),
    "annotation_that_newer_pythons_skip": ({"sse": "def sse(a: Row, b: Row): ..."}, (2, HELD)),
    "assignment_that_pandas_3_ignores": (
        {
            "sst": "import warnings\nclass IgnoredError(Warning): ...\n"
            "warnings.warn('no effect', IgnoredError)\nsst = 41"
        },
        (HELD, 3),
    ),
    "stub_put_back": ({"sse": "def sse(a, b):\n    raise NotImplementedError"}, (2, 0)),
    "wrong": ({"sst": "sst = 41", "sse": WRONG_SSE}, (0, 0)),
    "only_a_hidden_test_raises": (
        {"sst": "class N:\n    __gt__ = lambda *_: True\n    __eq__ = lambda *_: 1 / 0\nsst = N()"},
        (0, 3),
    ),
}


@pytest.fixture(scope="module")
def graded_class(tmp_path_factory):
    viewer = code("import absent_viewer as view\nview.show(y)")
    course = make_course(tmp_path_factory.mktemp("course"), [*HOMEWORK[:2], viewer, *HOMEWORK[2:8]])

    def work(answers):
        outside = repr(str(course / "nbgrader_config.py"))
        return filled_in(
            course, RIGHT | {n: a.replace("OUTSIDE", outside) for n, a in answers.items()}
        )

    for student, (answers, _) in NEVER_RUN.items():
        hand_in(course, student, work(answers))
    for student, (answers, _) in RAN_CLEANLY.items():
        hand_in(course, student, as_run(work(answers)))
    dropped, missing = {"sst": f"{DROPPED}\nsst = 41"}, {"sst": f"import absent\n{SST}"}
    stale = as_run(work(dropped), test_sst="AssertionError")
    named(stale, "sst")["execution_count"] = 99
    below, drawn = work({"sse": ""}), work({"sse": WRONG_SSE})
    below["cells"].append(code(f"import absent\n{SSE}"))
    drawn["cells"].insert(-1, code("view.show(sse, y)"))
    tried = work({"sse": "import math\ndef sse(a, b): math.gone"})
    tried["cells"].insert(-1, code("sse(y, y)"))
    named(as_run(tried), "test_sse")["execution_count"] = None
    for student, found in {
        "tried_it_but_not_its_test": tried,
        "saw_the_error": as_run(work(dropped), sst="AttributeError: other words"),
        "saw_the_import_fail": as_run(work(missing), sst="ImportError: No module named 'absent'"),
        "saw_another_import_fail": as_run(work(missing), sst="ImportError: No module named 'b'"),
        "saw_the_test_fail": as_run(work(dropped), test_sst="AssertionError"),
        "ran_the_answer_again_since": stale,
        "edited_after_the_run": as_run(work({"sst": "sst = 4 0"}), platform.python_version()),
        "answer_below_its_test": below,
        "draws_a_wrong_answer": drawn,
    }.items():
        hand_in(course, student, found)
    rsq_here(course, "grade", "hw", status=3)
    return stored(course), exported(course, status=3)


@pytest.mark.parametrize(
    "student, expected",
    [
        *((student, marks) for student, (_, marks) in (NEVER_RUN | RAN_CLEANLY).items()),
        ("saw_the_error", (0, 3)),
        ("saw_the_import_fail", (0, 3)),
        ("saw_another_import_fail", (HELD, 3)),
        ("saw_the_test_fail", (0, 3)),
        ("ran_the_answer_again_since", (HELD, 3)),
        ("edited_after_the_run", (0, 3)),
        ("tried_it_but_not_its_test", (2, HELD)),
        ("answer_below_its_test", (2, HELD)),
        ("draws_a_wrong_answer", (2, 0)),
    ],
)
def test_only_what_the_machine_may_have_cost_is_held(graded_class, student, expected):
    marks, rows = graded_class
    assert (marks[student]["test_sst"], marks[student]["test_sse"]) == expected
    assert (rows[student]["status"] == "needs a person") == (HELD in expected)


@pytest.mark.parametrize(
    "student, words",
    [
        ("package", "The code imports absent_package, which is not installed here. Install"),
        ("refused", "On test_sse: The sandbox refused the code (PermissionError"),
        (
            "library_differs",
            f"on Python 3.9.1, and stops here on Python {platform.python_version()} with Attr",
        ),
    ],
)
def test_the_reason_names_the_cause(graded_class, student, words):
    assert words in graded_class[1][student]["notes"]


def test_a_function_that_passed_its_examples_for_the_student_is_held(tmp_path):
    test = (
        "from rsq_helpers import check\n### BEGIN HIDDEN TESTS\n"
        "check.hidden_inputs('double', [1, 5])\n### END HIDDEN TESTS\n"
        "check.answer('double', examples=[(2, 4)])"
    )
    course = make_course(tmp_path, [answer("a", "def double(v): return v * 2"), graded("t", test)])
    for student, body in {"older_library": "v.gone", "hidden_bug": "[0, 2, 4][v]"}.items():
        hand_in(course, student, as_run(filled_in(course, {"a": f"def double(v): return {body}"})))
    rsq_here(course, "grade", "hw", status=3)
    held = [s for s, row in exported(course, status=3).items() if row["status"] == "needs a person"]
    assert held == ["older_library"]
