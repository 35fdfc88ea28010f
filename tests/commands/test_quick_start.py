"""What a command's start leaves out is still there for whatever needs it."""

import subprocess
import sys
import zipfile

SCRIPT = """
import sys
from autograde.commands.quick_start import DEFERRED, import_quickly
import_quickly("autograde.commands.grade")
print(sorted(sys.modules.keys() & {"setuptools", *DEFERRED}))
from nbgrader.utils import unzip
unzip("work.zip", ".")
"""


def test_a_deferred_module_is_imported_when_it_is_called(tmp_path):
    with zipfile.ZipFile(tmp_path / "work.zip", "w") as archive:
        archive.writestr("a.txt", "inside")
    loaded = subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=tmp_path, text=True)
    assert loaded.strip() == "[]"
    assert (tmp_path / "a.txt").read_text() == "inside"
