"""Code that was written on a student's own computer, or in Colab, runs in the scratch folder."""

import sys
from contextlib import closing

import pytest

from autograde.run.environment import CAN_FORK
from autograde.run.fresh import FreshProcesses
from autograde.run.job import Code, Job, Setup
from autograde.run.machine import obstacle_in
from autograde.run.worker import Workers
from tests.courses import save

FILES = {
    "points.csv": b"1,2\n3,4\n",
    "data/train/labels.txt": b"train",
    "data/test/labels.txt": b"test",
    "lib/tools.py": b"total = 10",
}
START = "import glob, io, os, shutil, sys\nimport numpy as np\nfrom pathlib import Path\n"
DRIVE = "/content/drive/MyDrive/stats"
MOUNT = "from google.colab import drive\ndrive.mount('/content/drive')\n"


def total(path):
    return f"np.loadtxt({path}, delimiter=',').sum()"


# Each comes to 10.
FOUND = {
    "windows": total(r"r'C:\Users\me\Downloads\points.csv'"),
    "windows_made_absolute": total(r"Path(r'D:\stats\points.csv').resolve()"),
    "windows_share": total(r"r'\\school\me\points.csv'"),
    "mac": total("'/Users/me/Desktop/Stats 101/points.csv'"),
    "linux": total("'/home/not-here/points.csv'"),
    "home": total("Path.home() / 'Downloads' / 'points.csv'"),
    "colab": total("'/content/points.csv'"),
    "drive_from_content": total("'drive/MyDrive/points.csv'"),
    "own_subfolder": total("'inputs/points.csv'"),
    "folder_above": total("'../inputs/points.csv'"),
    "opened_by_the_course": total("'../../../datasets/ten.csv'"),
    "other_case": total("'Points.CSV'"),
    "second_download": total("'/Users/me/Downloads/points (1).csv'"),
    "open": total(f"open('{DRIVE}/points.csv')"),
    "pathlib": total(f"Path('{DRIVE}', 'points.csv').read_text().split()"),
    "pandas": "import pandas as pd\n"
    "pd.read_csv('~/Downloads/points.csv', header=None).to_numpy().sum()",
    "asks_first": f"os.path.isfile('{DRIVE}/points.csv') * 10",
    "backslashes": r"len(open(r'data\train\labels.txt').read()) * 2",
    "by_its_folder": f"len(open('{DRIVE}/train/labels.txt').read()) * 2",
    "chdir": "os.chdir('C:/Users/me/stats')\n" + total("'points.csv'"),
    "chdir_inside": "os.chdir('/Users/me/data/train')\nlen(open('labels.txt').read()) * 2",
    "cd": f"%cd {DRIVE}\n" + total("'points.csv'"),
    "makes_then_enters": f"os.makedirs('{DRIVE}', exist_ok=True)\nos.chdir('{DRIVE}')\n"
    + total("'points.csv'"),
    "glob": total(f"glob.glob('{DRIVE}/*.csv')[0]"),
    "path_glob": total(f"next(Path('{DRIVE}').glob('*.csv'))"),
    "listdir": f"('points.csv' in os.listdir('{DRIVE}')) * 10",
    "sys_path": f"sys.path.append('{DRIVE}/lib')\nimport tools\ntools.total",
    "run": f"%run {DRIVE}/lib/tools.py\ntotal",
    "mount": MOUNT + f"assert os.path.isdir('{DRIVE}')\n" + total(f"'{DRIVE}/points.csv'"),
    "mount_in_a_function": "def mount():\n    import google.colab.drive\n"
    "    google.colab.drive.mount('/content/drive')\nmount()\n10",
    "download": "from google.colab.files import download\ndownload('points.csv')\n10",
    "copies_from_drive": f"shutil.copy('{DRIVE}/points.csv', 'mine.csv')\n" + total("'mine.csv'"),
    "copies_to_drive": f"shutil.copy('points.csv', '{DRIVE}/points.csv')\n" + total("'points.csv'"),
    "saves_in_content": "np.savetxt('/content/y.csv', [10])\n" + total("'y.csv'"),
    "saves_in_tmp": "np.savetxt('/tmp/y.csv', [10])\n" + total("'/tmp/y.csv'"),
    "saves_on_the_desktop": "np.savetxt('/Users/me/Desktop/y.csv', [10])\n"
    + total("'/Users/me/Desktop/y.csv'"),
    "saves_a_table": f"import pandas as pd\npd.Series([10]).to_csv('{DRIVE}/out/y.csv')\n"
    f"pd.read_csv('{DRIVE}/out/y.csv').iloc[0, 1]",
    "saving_spares_the_given_file": f"np.savetxt('{DRIVE}/clean/points.csv', [0])\n"
    + total("'points.csv'"),
    "clearing_up_spares_it_too": f"shutil.rmtree('{DRIVE}', ignore_errors=True)\n"
    + total("'points.csv'"),
    "saves_in_their_own_folder": "np.savetxt('out/y.csv', [10])\n" + total("'out/y.csv'"),
    "table_in_their_own_folder": "import pandas as pd\npd.Series([10]).to_csv('out/y.csv')\n"
    "pd.read_csv('out/y.csv').iloc[0, 1]",
    "moves": "os.mkdir('old')\nos.rename('points.csv', 'old/p.csv')\n" + total("'old/p.csv'"),
}
if sys.platform != "win32":
    FOUND |= {
        "command": f"!cp {DRIVE}/points.csv /tmp/p.csv\n" + total("'/tmp/p.csv'"),
        "command_with_spaces": "rows = !cat '/content/drive/My Drive/points.csv'\n" + total("rows"),
    }
NOT_HERE = {
    "file_of_their_own": "open('/Users/me/cleaned.csv')",
    "with_numpy": total(r"r'C:\Users\me\cleaned.csv'"),
    "error_is_caught": f"try: open('{DRIVE}/cleaned.csv')\nexcept OSError: pass",
    "either_of_two": f"open('{DRIVE}/labels.txt')",
    "folder_of_their_own": "open('inputs/cleaned.csv')",
    "course_data_above": total("'../shared.csv'"),
    "one_of_several_uploads": "from google.colab import files\nfiles.upload();",
}
OWN_MISTAKES = ["open('pionts.csv')", total("'pionts.csv'"), "open('data/train/lables.txt')"]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    shared = save(tmp_path_factory.mktemp("course") / "datasets/ten.csv", "10").parent
    setup = Setup(imports=["import pandas"] if CAN_FORK else [], read_only=[str(shared)])
    with closing(Workers(setup, 1) if CAN_FORK else FreshProcesses(setup, 1)) as runner:

        def outputs(source, files=FILES, is_test=False):
            return runner.run(Job([[Code(START + source, is_test)]], files)).outputs[0][0]

        yield outputs


def result(outputs):
    return outputs[-1].get("ename") or outputs[-1]["data"]["text/plain"]


@pytest.mark.parametrize("habit", FOUND)
def test_it_works(run, habit):
    *before, last = FOUND[habit].split("\n")
    outputs = run("\n".join([*before, f"int({last})"]))
    assert result(outputs) == "10", outputs
    assert not any(map(obstacle_in, outputs))


def test_the_only_file_is_the_one_uploaded(run):
    source = "from google.colab import files\n(data,) = files.upload().values()\ndata"
    outputs = run(source, {"points.csv": b"1", "hw.ipynb": b"{}"})
    assert len(outputs) == 1 and result(outputs) == "b'1'"


@pytest.mark.parametrize("habit", NOT_HERE)
def test_what_cannot_be_found_is_reported(run, habit):
    assert any(map(obstacle_in, run(NOT_HERE[habit])))


@pytest.mark.parametrize("source", OWN_MISTAKES)
def test_a_misspelt_name_is_only_an_error(run, source):
    (error,) = run(source)
    assert error["ename"] == "FileNotFoundError"


@pytest.mark.parametrize("path", ["out/points.csv", "/home/not-here/points.csv"])
def test_a_path_in_a_test_means_what_it_says(run, path):
    (error,) = run(f"open({path!r})", is_test=True)
    assert error["ename"] == "FileNotFoundError"


def test_a_file_that_is_yet_to_be_made_does_not_exist(run):
    assert result(run("os.path.exists('clean/points.csv')")[:1]) == "False"
