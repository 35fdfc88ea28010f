import csv
import io
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from tests.courses import RIGHT, filled_in, make_course, rsq_here, save


class Week:
    """A course whose commands run in this process. Right work earns 5 of 7, and half-right 2."""

    def __init__(self, root):
        self.root = root
        self.right = json.dumps(filled_in(root, RIGHT))
        self.half = json.dumps(filled_in(root, {"sst": "sst = 40"}))

    def run(self, command, *options, status=0, assignment="hw"):
        words = [command, assignment, *options] if assignment else [command, *options]
        return rsq_here(self.root, *words, status=status)

    def collect(self, entries, *options, roster=None, status=0):
        with zipfile.ZipFile(self.root / "in.zip", "w") as archive:
            for name, content in entries.items():
                archive.writestr(name, content)
        if roster:
            options += ("--roster", save(self.root / "roster.csv", roster))
        return self.run("collect", "in.zip", *options, status=status)

    def export(self, *options, status=0, separator=",", encoding="utf-8-sig"):
        self.run("export", "--output", "out.csv", *options, status=status)
        text = (self.root / "out.csv").read_bytes().decode(encoding)
        return list(csv.reader(io.StringIO(text), delimiter=separator))

    def save(self, name, content):
        return save(self.root / name, content)

    def state(self):
        """All that a command could change."""
        kept = [path for path in self.root.glob("*/**/*") if ".rsq" not in path.parts]
        with closing(sqlite3.connect(self.root / "gradebook.db")) as database:
            return list(database.iterdump()), {p: p.is_dir() or p.read_bytes() for p in kept}

    def filed(self, student):
        folder = self.root / "submitted" / student / "hw"
        return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    config = 'c.AssignLatePenalties.plugin_class = "autograde.record.penalties.LatePenalty"'
    return make_course(tmp_path_factory.mktemp("lms"), config=config)


@pytest.fixture
def week(released, tmp_path):
    return Week(shutil.copytree(released, tmp_path / "course"))
