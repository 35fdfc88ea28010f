"""The tutorial's commands print what it says that they do."""

import doctest
import re
import shlex

from autograde.commands.cli import main
from tests.courses import REPO

STEP = re.compile(r"^\$ (.+)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)


def test_the_tutorial_word_for_word(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)  # so that the course's folder leaves the path afterwards
    steps = STEP.findall((REPO / "docs/tutorial.md").read_text("utf-8"))
    assert len(steps) > 10
    for line, shown in steps:
        program, *arguments = shlex.split(line)
        if program == "cd":
            monkeypatch.chdir(*arguments)
            continue
        assert main(arguments) in (0, 3)
        printed = capsys.readouterr().out
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed
