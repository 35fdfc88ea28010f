"""Choosing where an assignment's notebooks run."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from jupyter_client.kernelspec import NoSuchKernel, get_kernel_spec

from ..assignment import Assignment, read_notebook
from ..errors import CannotRun
from ..repair.places import IMPORT, import_alone
from ..run.cluster import Cluster
from ..run.job import Run, Setup
from ..run.kernel import Kernels
from ..run.worker import ForkServer, NoSandbox, Workers

T = TypeVar("T")


@dataclass(frozen=True)
class RunOptions:
    jobs: int = 1
    sandbox: bool = True
    scheduler: str | None = None
    started: ForkServer | None = None  # has been warming up while the grader was importing
    grading: bool = True


@dataclass(frozen=True)
class Runner:
    run: Run
    width: int  # how many jobs it takes at once


@contextmanager
def open_runner(assignment: Assignment, options: RunOptions) -> Iterator[Runner]:
    course = assignment.course
    setup = Setup(
        limits=course.limits,
        files=assignment.fixed_files,
        imports=_imports(assignment),
        sandbox=options.sandbox,
        read_only=list(map(str, course.read_only_folders)),
        private=list(map(str, course.private_paths)),
        grading=options.grading,
    )
    kernel = _other_kernel(assignment)
    if options.scheduler:
        if kernel:
            raise CannotRun(f"A cluster cannot run the kernel {kernel}. Leave out --scheduler.")
        with closing(Cluster(options.scheduler, setup)) as cluster:
            yield Runner(cluster.run, 2 * cluster.threads)  # one running and one on its way
    elif sys.platform == "linux" and not kernel:
        with closing(Workers(setup, options.jobs, options.started)) as workers:
            yield Runner(workers.run, options.jobs + 1)  # the spare one judges meanwhile
    elif not options.sandbox:
        yield Runner(Kernels(setup, course.config, kernel or "python3").run, options.jobs)
    elif kernel:
        raise NoSandbox(f"the kernel {kernel} is not the Python that runs rsq")
    else:
        raise NoSandbox("this is not Linux")


def with_sandbox_if_any(work: Callable[[RunOptions], T], options: RunOptions) -> T:
    """For notebooks that the instructor or rsq wrote, which are safe to run without one."""
    try:
        return work(options)
    except NoSandbox:
        return work(replace(options, sandbox=False, started=None))


def _other_kernel(assignment: Assignment) -> str | None:
    """The notebooks' kernel, unless the Python that runs rsq can stand in for it."""
    for handout in assignment.handouts:
        name = str(handout.metadata.get("kernelspec", {}).get("name", "python3"))
        if handout.language != "python":
            return name
        with suppress(NoSuchKernel):
            python = Path(get_kernel_spec(name).argv[0])
            if name != "python3" and python.parent not in (Path(), Path(sys.executable).parent):
                return name
    return None


def _imports(assignment: Assignment) -> list[str]:
    """What the instructor's notebooks import, apart from the assignment's own modules."""
    own = {re.split(r"[/.]", name)[0] for name in assignment.files}
    notebooks = (read_notebook(assignment.source / name) for name in assignment.solutions)
    code = [c.source for notebook in notebooks for c in notebook.cells if c.cell_type == "code"]
    lines = IMPORT.findall(re.sub(r"(?m)^\s+", "", "\n".join(code)))
    statements = dict.fromkeys(filter(None, map(import_alone, lines)))
    return [each for each in statements if re.split(r"\W+", each)[1] not in own]
