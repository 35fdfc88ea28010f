"""The first run is as in Jupyter. After an error, a student's own path or Colab is stood in for."""

import sys

import pytest

from tests.courses import (
    answer,
    as_run,
    exported,
    filled_in,
    graded,
    hand_in,
    make_course,
    read_only,
    rsq_here,
    save,
)

FILES = {
    "points.csv": "1,2\n3,4\n",
    "data/train/labels.txt": "train",
    "data/test/labels.txt": "test",
    "lib/tools.py": "total = 10",
}
START = "import glob, os, shutil, sys\nimport numpy as np, pandas as pd\nfrom pathlib import Path"
DRIVE = "/content/drive/MyDrive/stats"
MOUNT = "from google.colab import drive\ndrive.mount('/content/drive')\n"


def total(path):
    return f"np.loadtxt({path}, delimiter=',').sum()"


def saved_and_read(path):
    return f"np.savetxt({path!r}, [10])\n" + total(repr(path))


# The last line of each comes to 10. These need no sign that they ran for the student.
MENDED = {
    "windows": total(r"r'C:\Users\me\Downloads\points.csv'"),
    "windows_escaped": total(r"'C:\\Users\\me\\points.csv'"),
    "windows_made_absolute": total(r"Path(r'D:\stats\points.csv').resolve()"),
    "windows_share": total(r"r'\\school\me\points.csv'"),
    "mac": total("'/Users/me/Desktop/Stats 101/points.csv'"),
    "linux": total("'/home/not-here/points.csv'"),
    "in_pieces": total("os.path.join('/Users', 'me', 'points.csv')"),
    "home": total("Path.home() / 'Downloads' / 'points.csv'"),
    "colab": total("'/content/points.csv'"),
    "opened_by_the_course": total("'../../../datasets/ten.csv'"),
    "other_case": total("'Points.CSV'"),
    "second_download": total("'/Users/me/Downloads/points (1).csv'"),
    "pathlib": total(f"Path('{DRIVE}', 'points.csv').read_text().split()"),
    "pandas": "pd.read_csv('~/Downloads/points.csv', header=None).to_numpy().sum()",
    "by_its_folder": f"len(open('{DRIVE}/train/labels.txt').read()) * 2",
    "two_files": f"open('{DRIVE}/points.csv')\n"
    f"len(open('{DRIVE}/data/train/labels.txt').read()) * 2",
    "chdir": "os.chdir('C:/Users/me/stats')\n" + total("'points.csv'"),
    "chdir_inside": "os.chdir('/Users/me/data/train')\nlen(open('labels.txt').read()) * 2",
    "listdir": f"('points.csv' in os.listdir('{DRIVE}')) * 10",
    "mount": MOUNT + total(f"'{DRIVE}/points.csv'"),
    "mount_and_cd": MOUNT + f"%cd {DRIVE}\n" + total("'points.csv'"),
    "mount_in_a_function": "def mount():\n    import google.colab.drive\n"
    "    google.colab.drive.mount('/content/drive')\nmount()\n10",
    "download": "from google.colab.files import download\ndownload('points.csv')\n10",
    "upload": "from google.colab import files\n(data,) = files.upload().values()\n"
    + total("data.decode().split()"),
    "copies_from_drive": f"shutil.copy('{DRIVE}/points.csv', 'mine.csv')\n" + total("'mine.csv'"),
    "saves_in_content": "np.savetxt('/content/y.csv', [10])\n" + total("'y.csv'"),
    "saves_on_the_desktop": saved_and_read("/Users/me/Desktop/y.csv"),
    "saves_a_table": f"pd.Series([10]).to_csv('{DRIVE}/out/y.csv')\n"
    f"pd.read_csv('{DRIVE}/out/y.csv').iloc[0, 1]",
    "saving_spares_the_given_file": f"np.savetxt('{DRIVE}/clean/points.csv', [0])\n"
    + total("'points.csv'"),
    "tries_a_copy_first": f"try: n = {total(repr(DRIVE + '/clean/points.csv'))} * 0\n"
    f"except OSError: n = {total(repr(DRIVE + '/points.csv'))}\nn",
    "asks_before_it_saves": f"path = '{DRIVE}/clean/points.csv'\n"
    "if not os.path.exists(path): np.savetxt(path, [5])\n" + total("path") + " * 2",
}
if sys.platform == "linux":
    MENDED["saves_in_tmp_for_a_program"] = (
        "np.savetxt('/tmp/rsq-y.csv', [10])\nrows = !cat /tmp/rsq-y.csv\n" + total("rows")
    )
# These are mended only where the saved notebook shows that they worked.
RELATIVE = {
    "own_subfolder": total("'inputs/points.csv'"),
    "folder_above": total("'../inputs/points.csv'"),
    "saves_in_their_own_folder": saved_and_read("out/y.csv"),
    "table_in_their_own_folder": "pd.Series([10]).to_csv('out/y.csv')\n"
    "pd.read_csv('out/y.csv').iloc[0, 1]",
}
if sys.platform != "win32":
    RELATIVE["backslashes"] = r"len(open(r'data\train\labels.txt').read()) * 2"
    RELATIVE["dot_and_backslash"] = total(r"r'.\points.csv'")
# These raise nothing, so they are told the truth.
UNTOUCHED = {
    "catches_the_error": f"try: n = {total(repr('clean/points.csv'))} * 0\n"
    "except OSError: n = 10\nn",
    "asks": f"10 - os.path.exists('{DRIVE}/points.csv') - os.path.exists('clean/points.csv')",
    "asks_for_colab": "try:\n    import google.colab\n    n = 0\nexcept ImportError: n = 10\nn",
}
# No file of the assignment's can stand in for these.
NOT_HERE = {
    "file_of_their_own": "len(open('/Users/me/cleaned.csv').read())",
    "either_of_two": f"len(open('{DRIVE}/labels.txt').read())",
    "course_data_above": total("'../shared.csv'"),
    "own_copy_of_the_same_name": total("'clean/points.csv'") + " / 10",
    "colab_secret": "from google.colab import userdata\n10",
    "climbs_out": "len(open('/Users/me/' + '../' * 9 + 'points.csv').read())",
}


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    shared = save(tmp_path_factory.mktemp("data") / "datasets/ten.csv", "10").parent
    for name, content in FILES.items():
        save(root / "source/hw" / name, content)
    cells = [read_only("start", START), answer("a", "a = 10"), graded("test", "assert a == 10")]
    make_course(root, cells, f"c.Rsq.read_only = [{str(shared)!r}]")

    def work(source):
        *before, last = source.split("\n")
        return filled_in(root, {"a": "\n".join([*before, f"a = {last}"])})

    for habit, source in (MENDED | UNTOUCHED | RELATIVE).items():
        hand_in(root, habit, work(source))
    for habit, source in (RELATIVE | NOT_HERE).items():
        hand_in(root, f"ran_{habit}", as_run(work(source)))
    hand_in(root, "saw_it_fail", as_run(work(MENDED["mac"]), a="FileNotFoundError: not found."))
    rsq_here(root, "grade", "hw", *["--no-sandbox"] * (sys.platform != "linux"), status=3)
    return exported(root, status=3)


@pytest.mark.parametrize("student", [*MENDED, *(f"ran_{habit}" for habit in RELATIVE)])
def test_a_mend_earns_the_marks_and_leaves_a_note(rows, student):
    assert rows[student]["score"] == "1", rows[student]["notes"]
    assert " in a of hw.ipynb." in rows[student]["notes"]


def test_the_note_names_both_paths(rows):
    theirs = "/Users/me/Desktop/Stats 101/points.csv"
    assert rows["mac"]["notes"] == f"Used points.csv for {theirs} in a of hw.ipynb."


@pytest.mark.parametrize("student", UNTOUCHED)
def test_code_that_raises_nothing_is_left_alone(rows, student):
    assert (rows[student]["score"], rows[student]["notes"]) == ("1", "")


@pytest.mark.parametrize("student", [*RELATIVE, "saw_it_fail"])
def test_a_path_that_is_not_known_to_have_worked_is_the_students_mistake(rows, student):
    assert (rows[student]["score"], rows[student]["notes"]) == ("0", "")


@pytest.mark.parametrize("habit", NOT_HERE)
def test_what_ran_for_the_student_and_cannot_be_mended_is_held(rows, habit):
    row = rows[f"ran_{habit}"]
    assert row["status"] == "needs a person" and "rsq-" not in row["notes"]


def test_no_folder_is_made_for_a_path_that_a_test_chose(tmp_path):
    right = (
        "import os\ndef save(path):\n    os.makedirs(os.path.dirname(path))\n    open(path, 'w')"
    )
    course = make_course(tmp_path, [answer("a", right), graded("test", "save('run/log.txt')")])
    wrong = filled_in(course, {"a": "def save(path):\n    open(path, 'w')"})
    hand_in(course, "unrun", wrong)
    hand_in(course, "had_the_folder", as_run(wrong))
    rsq_here(course, "grade", "hw", status=3)
    assert [row["score"] for row in exported(course, status=3).values()] == ["", "0"]


def test_a_key_is_found_and_own_numbers_are_made_after_a_mend(tmp_path):
    """The solution reads shared data by a relative path, and the student mounts Drive."""
    shared = save(tmp_path / "datasets/ten.csv", "10").parent
    course = tmp_path / "course"
    save(course / "source/hw/own_numbers.py", "def n(draw):\n    return 3")
    own = "import own_numbers\nfrom rsq_helpers.personal import Personal\n"
    own += "my = Personal(student_id, own_numbers)"
    solution = "a = my.n * float(open('../../datasets/ten.csv').read())"
    cells = [
        answer(
            "student_id", "student_id = ''\n### BEGIN SOLUTION\nstudent_id = 'me'\n### END SOLUTION"
        ),
        read_only("own", f"from rsq_helpers import check\n{own}"),
        answer("a", solution),
        graded("test", "check.answer('a')"),
    ]
    make_course(course, cells, f"c.Rsq.read_only = [{str(shared)!r}]")
    for student, value in {"ada": 30, "bo": 31}.items():
        typed = {"student_id": f"{MOUNT}student_id = {student!r}", "a": f"a = {value}"}
        hand_in(course, student, filled_in(course, typed))
    rsq_here(course, "grade", "hw")
    assert [row["score"] for row in exported(course).values()] == ["1", "0"]
