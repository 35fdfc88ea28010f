"""Choosing where an assignment's notebooks run."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from ..model.assignment import Assignment, read_notebook
from ..run.cluster import ClusterRunner
from ..run.environment import CAN_FORK
from ..run.fallback import with_fallback
from ..run.forking.client import ForkServer
from ..run.forking.runner import ForkRunner
from ..run.fresh import FreshRunner
from ..run.job import ALWAYS_AHEAD, Run, Setup
from ..run.kernel import KernelRunner
from ..run.refusal import NoSandbox, OtherKernel
from ..support.errors import CannotRun, UnreadableNotebook
from ..support.imports import import_statements, imported_by, modules_in
from .kernelspecs import kernels_of

T = TypeVar("T")


@dataclass(frozen=True)
class RunOptions:
    jobs: int = 1
    sandbox: bool = True
    scheduler: str | None = None
    started: ForkServer | None = None  # has been warming up while the grader was importing
    grading: bool = True
    fork_runner: Callable[[Setup, ForkServer | None], ForkRunner] = ForkRunner


@dataclass(frozen=True)
class Runner:
    run: Run
    width: int  # how many jobs it takes at once
    # If forks of the grader can share this runner, what must be called before they are made.
    before_forking: Callable[[], None] | None = None


def setup_for(assignment: Assignment, options: RunOptions, variables: dict[str, str]) -> Setup:
    course, slots = assignment.course, [s for each in assignment.handouts for s in each.slots]
    given_cells = [slot.released for slot in slots if slot.cell["cell_type"] == "code"]
    own = {re.split(r"[/.]", name)[0] for name in assignment.files}
    imports = [
        each for each in _given_imports(assignment, given_cells) if imported_by([each]) - own
    ]
    others = modules_in(_solutions_code(assignment)) - modules_in(imports)
    loaded = own | sys.stdlib_module_names | {"numpy"}
    likely = {name for name in others if name.partition(".")[0] not in loaded and name.islower()}
    return Setup(
        limits=course.limits,
        files=assignment.fixed_files,
        imports=imports if course.shortcuts else [],
        likely_modules=sorted(likely - modules_in(map("import {}".format, ALWAYS_AHEAD))),
        shortcuts=course.shortcuts,
        given_cells=given_cells,
        sandbox=options.sandbox,
        read_only=list(map(str, course.read_only_folders)),
        private=list(map(str, course.private_paths)),
        grading=options.grading,
        variables=variables,
    )


@contextmanager
def open_runner(assignment: Assignment, options: RunOptions) -> Iterator[Runner]:
    kernels = kernels_of(assignment)
    setup = setup_for(assignment, options, kernels.variables)
    if kernels.other and options.scheduler:
        raise CannotRun(f"A cluster cannot run the kernel {kernels.other}. Leave out --scheduler.")
    if kernels.other and options.sandbox:
        raise OtherKernel(f"the kernel {kernels.other} is not the Python that runs rsq")
    if kernels.other:
        yield Runner(KernelRunner(setup, assignment.course.config, kernels.names).run, options.jobs)
    elif options.scheduler:
        with closing(ClusterRunner(options.scheduler, setup)) as cluster:
            yield Runner(
                with_fallback(cluster.run, setup), 2 * cluster.threads
            )  # one is on its way
    elif CAN_FORK:
        with closing(options.fork_runner(setup, options.started)) as forks:
            yield Runner(with_fallback(forks.run, setup), options.jobs, forks.set_up)
    elif options.sandbox:
        raise NoSandbox("this is not Linux" if sys.platform != "linux" else "RSQ_NO_FORK is set")
    else:
        with closing(FreshRunner(setup, options.jobs)) as processes:
            yield Runner(with_fallback(processes.run, setup), options.jobs)


def with_sandbox_if_any(work: Callable[[RunOptions], T], options: RunOptions) -> T:
    """Do without a sandbox if there is none, which is safe only for the instructor's own code."""
    try:
        return work(options)
    except NoSandbox:
        return work(replace(options, sandbox=False))


def _given_imports(assignment: Assignment, given_cells: list[str]) -> list[str]:
    """List the modules that the given cells import, except where an import may never be run."""
    modules = [data for name, data in assignment.files.items() if name.endswith(".py")]
    code = [*(data.decode(errors="replace") for data in modules), *given_cells]
    return import_statements("\n".join(code), nested=False)


def _solutions_code(assignment: Assignment) -> Iterator[str]:
    for name in assignment.solutions:
        with suppress(UnreadableNotebook):  # the trial of the solutions reports it
            cells = read_notebook(assignment.source / name).cells
            yield from (cell.source for cell in cells if cell.cell_type == "code")
