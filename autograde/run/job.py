"""What goes into a run and what comes out: plain data, so that it can cross to other machines."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from ..support.files import Files
from ..support.limits import Limits

Output = dict[str, Any]  # in the notebook format


@dataclass(frozen=True)
class Setup:
    """The same for every job of an assignment."""

    limits: Limits = field(default_factory=Limits)
    files: Files = field(default_factory=dict)
    imports: list[str] = field(default_factory=list)  # the instructor's import statements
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


@dataclass(frozen=True)
class Job:
    """Each notebook runs in a new shell, and all of them in the same folder."""

    notebooks: list[list[Code]]
    files: Files
    names: list[str] = field(default_factory=list)  # of the notebooks, which may differ in kernel


@dataclass(frozen=True)
class Ran:
    outputs: list[list[list[Output]]]  # by notebook, then by cell
    files: Files  # made by the notebooks


Run = Callable[[Job], Ran]


def error_output(name: str, message: str) -> Output:
    return {
        "output_type": "error",
        "ename": name,
        "evalue": message,
        "traceback": [f"{name}: {message}"],
    }
