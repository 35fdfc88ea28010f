"""What goes into a run and what comes out: plain data, so that it can cross to other machines."""

import platform
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ..support.files import Files
from ..support.limits import Limits

Output = dict[str, Any]  # in the notebook format

SEED = 2_718_053_947  # of random numbers that have none; no student would choose it
SCRATCH = "<scratch folder>"  # in a cell, this stands for the folder that holds its `work` folder
IN_SCRATCH = re.compile(r"""(?:[A-Z]:)?/[^"']*/rsq-\w+/(?P<folder>work|home|elsewhere)/""")
# The modules that a fork server always loads.
ALWAYS_AHEAD = ("matplotlib.pyplot", "numpy.testing", "rsq_helpers.check", "rsq_helpers.regression")


@dataclass(frozen=True)
class Setup:
    """The same for every job of an assignment."""

    limits: Limits = field(default_factory=Limits)
    files: Files = field(default_factory=dict)
    imports: list[str] = field(default_factory=list)  # the statements that students were given
    # Modules that only the solutions import. A notebook finds those loaded that it imports too.
    likely_modules: list[str] = field(default_factory=list)
    shortcuts: bool = True
    # Code cells as students got them. Every shell holds these, so they have nothing hidden.
    given_cells: list[str] = field(default_factory=list)
    sandbox: bool = True
    read_only: list[str] = field(default_factory=list)
    private: list[str] = field(default_factory=list)
    grading: bool = True  # otherwise checks behave as they do for a student
    variables: dict[str, str] = field(default_factory=dict)  # of the environment, from a kernelspec

    def for_the_shell(self) -> dict[str, Any]:
        return {**vars(self), "limits": asdict(self.limits), "files": None}


class Code(NamedTuple):
    source: str
    is_test: bool = False

    def within(self, root: Path) -> "Code":
        return self._replace(source=self.source.replace(SCRATCH, root.as_posix()))


@dataclass(frozen=True)
class Job:
    """Each notebook runs in a new shell, and all of them in the same folder."""

    notebooks: list[list[Code]]
    files: Files
    names: list[str] = field(default_factory=list)  # of the notebooks, which may differ in kernel
    plain: bool = False  # with nothing loaded ahead, and no library patched
    seed: int = SEED


@dataclass(frozen=True)
class JobResult:
    outputs: list[list[list[Output]]]  # by notebook, then by cell
    files: Files  # made by the notebooks
    used_shortcuts: bool = False
    shortcuts_failed: str = ""  # why the fast shell could not be made
    python: str = platform.python_version()


Run = Callable[[Job], JobResult]


def error_output(name: str, message: str) -> Output:
    return {
        "output_type": "error",
        "ename": name,
        "evalue": message,
        "traceback": [f"{name}: {message}"],
    }
