"""Running a notebook to its end, so that a cell that takes the shell down costs only itself."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from ..support.errors import NeedsAPerson
from ..support.limits import MB, Limits, how_to_raise
from .job import Code, Job, JobResult, Output, Setup, error_output
from .outputs import CellOutputs, Displays
from .scratch import Scratch, scratch_folder
from .supervisor import CellResult, ShellProcess, Supervisor

StartShell = Callable[[Path, list[Code]], ShellProcess]  # in a scratch folder, for these cells


def run_job(setup: Setup, job: Job, start: StartShell, parent: Path | None = None) -> JobResult:
    """Runs it in a new scratch folder under `parent`."""
    with scratch_folder(setup.files | job.files, parent) as scratch:
        notebooks = [[code.within(scratch.root) for code in cells] for cells in job.notebooks]
        outputs = _run_notebooks(notebooks, start, scratch, setup.limits)
        return JobResult(outputs, scratch.new_files(setup.limits.output_mb * MB))


def _run_notebooks(
    notebooks: list[list[Code]], start: StartShell, scratch: Scratch, limits: Limits
) -> list[list[list[Output]]]:
    finished: list[_Notebook] = []

    def new_shell(cells: list[Code]) -> Supervisor:
        return Supervisor(start(scratch.root, cells), scratch, limits)

    def rewind() -> None:
        """Reset the folder, so that a cell that adds to a file never finds its own work."""
        scratch.reset()
        for earlier in finished:
            earlier.repeat()

    outputs = []
    for cells in notebooks:
        run = _Notebook(cells, new_shell, rewind, limits)
        outputs.append(run.outputs())
        finished.append(run)
    return outputs


class _Notebook:
    """When the shell is lost, a new one runs the notebook again without the cell at fault."""

    def __init__(
        self,
        cells: list[Code],
        new_shell: Callable[[list[Code]], Supervisor],
        rewind: Callable[[], None],
        limits: Limits,
    ) -> None:
        self._cells, self._new_shell = cells, new_shell
        self._rewind, self._limits = rewind, limits
        self._seconds_left = limits.notebook_seconds
        self._at_fault: dict[int, CellResult] = {}

    def repeat(self) -> None:
        self._run_without(self._at_fault)

    def outputs(self) -> list[list[Output]]:
        at_fault = self._at_fault
        runs = self._run_without(at_fault)
        while runs and runs[-1].shell_lost and len(runs) - 1 not in at_fault:
            lost = len(runs) - 1
            # A thread or process left by an earlier cell may be what brought this one down.
            suspects = [at for at, run in enumerate(runs) if run.left_running]
            if suspects:
                message = "The cell left something running that stopped the notebook."
                blamed = {suspects[-1]: CellResult([error_output("LeftRunningError", message)], 0)}
                self._rewind()
                retried = self._run_without(at_fault | blamed)
                if len(retried) > lost and _works(retried[lost]):
                    at_fault |= blamed
                    runs = retried
                    continue
            at_fault[lost] = runs[lost]
            self._rewind()
            runs = self._run_without(at_fault)
        return [run.outputs for run in runs]

    def _run_without(self, at_fault: dict[int, CellResult]) -> list[CellResult]:
        """Run the other cells, to the end or to the first one that loses the shell."""
        runs: list[CellResult] = []
        displays: Displays = {}
        room = allowance = float(self._limits.output_mb * MB)
        with closing(self._new_shell(self._cells)) as shell:
            for at, code in enumerate(self._cells):
                if at in at_fault:
                    runs.append(at_fault[at])
                    continue
                # A flood in one cell must not crowd out a test's result.
                outputs = CellOutputs(allowance if code.is_test else room, displays)
                seconds = min(self._limits.cell_seconds or self._seconds_left, self._seconds_left)
                runs.append(shell.run(code, outputs, seconds))
                room = room if code.is_test else outputs.room
                self._spend(runs[-1].seconds)
                if runs[-1].shell_lost:
                    break
        return runs

    def _spend(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            raise NeedsAPerson(
                f"The notebook ran for over {self._limits.notebook_seconds:g} seconds. Look for "
                f"slow or endless cells in it. {how_to_raise('notebook_seconds')}"
            )


def _works(run: CellResult) -> bool:
    """Say whether a cell got through without the suspect, and did not just fail for want of it."""
    errors = {output.get("ename") for output in run.outputs}
    return not run.shell_lost and not errors & {"NameError", "CellTimeoutError"}
