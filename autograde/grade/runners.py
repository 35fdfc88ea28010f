"""Choosing where an assignment's notebooks run."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from ..model.assignment import Assignment, read_notebook
from ..run.cluster import Cluster
from ..run.environment import CAN_FORK
from ..run.fresh import FreshProcesses
from ..run.job import Run, Setup
from ..run.kernel import Kernels
from ..run.refusal import NoSandbox, OtherKernel
from ..run.worker import ForkServer, Workers
from ..support.errors import CannotRun, UnreadableNotebook
from ..support.imports import import_statements, imported_by
from .kernelspecs import kernels_of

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
    # If forks of the grader can share this runner, what must be called before they are made.
    before_forking: Callable[[], None] | None = None


@contextmanager
def open_runner(assignment: Assignment, options: RunOptions) -> Iterator[Runner]:
    course, kernels = assignment.course, kernels_of(assignment)
    slots = (slot for handout in assignment.handouts for slot in handout.slots)
    setup = Setup(
        limits=course.limits,
        files=assignment.fixed_files,
        imports=_imports(assignment),
        given_cells=[slot.released for slot in slots if slot.cell["cell_type"] == "code"],
        sandbox=options.sandbox,
        read_only=list(map(str, course.read_only_folders)),
        private=list(map(str, course.private_paths)),
        grading=options.grading,
        variables=kernels.variables,
    )
    if kernels.other and options.scheduler:
        raise CannotRun(f"A cluster cannot run the kernel {kernels.other}. Leave out --scheduler.")
    if kernels.other and options.sandbox:
        raise OtherKernel(f"the kernel {kernels.other} is not the Python that runs rsq")
    if kernels.other:
        yield Runner(Kernels(setup, course.config, kernels.names).run, options.jobs)
    elif options.scheduler:
        with closing(Cluster(options.scheduler, setup)) as cluster:
            yield Runner(cluster.run, 2 * cluster.threads)  # one running and one on its way
    elif CAN_FORK:
        with closing(Workers(setup, options.jobs, options.started)) as workers:
            yield Runner(workers.run, options.jobs, workers.set_up)
    elif options.sandbox:
        raise NoSandbox("this is not Linux" if sys.platform != "linux" else "RSQ_NO_FORK is set")
    else:
        with closing(FreshProcesses(setup, options.jobs)) as processes:
            yield Runner(processes.run, options.jobs)


def with_sandbox_if_any(work: Callable[[RunOptions], T], options: RunOptions) -> T:
    """For notebooks that the instructor or rsq wrote, which are safe to run without one."""
    try:
        return work(options)
    except NoSandbox:
        return work(replace(options, sandbox=False, started=None))


def _imports(assignment: Assignment) -> list[str]:
    """What the instructor's notebooks and modules import, apart from those modules."""
    own = {re.split(r"[/.]", name)[0] for name in assignment.files}
    modules = [data for name, data in assignment.files.items() if name.endswith(".py")]
    statements = import_statements(b"\n".join(modules).decode(errors="replace"), nested=False)
    for name in assignment.solutions:
        with suppress(UnreadableNotebook):  # the trial of the solutions reports it
            cells = read_notebook(assignment.source / name).cells
            code = (cell.source for cell in cells if cell.cell_type == "code")
            statements += import_statements("\n".join(code))
    return [each for each in dict.fromkeys(statements) if imported_by([each]) - own]
