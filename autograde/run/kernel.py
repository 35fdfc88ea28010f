"""Running jobs in real kernels: for other languages and other Pythons. There is no sandbox."""

import json
import os

from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import v4
from nbgrader.preprocessors import Execute
from traitlets.config import Config

from ..support.errors import NeedsAPerson
from ..support.limits import MB
from .job import Code, Job, JobResult, Output, Setup
from .outputs import CellOutputs
from .scratch import Scratch, scratch_folder


class KernelRunner:
    def __init__(self, setup: Setup, config: Config, kernels: dict[str, str]) -> None:
        """`kernels` has each notebook's, by its name. The first serves a job that names none."""
        self._setup, self._config, self._kernels = setup, config, kernels

    def run(self, job: Job) -> JobResult:
        with scratch_folder(self._setup.files | job.files) as scratch:
            names = job.names or [next(iter(self._kernels))] * len(job.notebooks)
            outputs = [
                self._run_notebook(cells, self._kernels[name], scratch)
                for name, cells in zip(names, job.notebooks, strict=True)
            ]
            return JobResult(
                outputs, scratch.new_files(self._setup.limits.output_mb * MB), python=""
            )

    def _run_notebook(self, cells: list[Code], kernel: str, scratch: Scratch) -> list[list[Output]]:
        sources = (code.within(scratch.root).source for code in cells)
        notebook = v4.new_notebook(cells=[v4.new_code_cell(source) for source in sources])
        execute = Execute(config=self._config, kernel_name=kernel)
        execute.nb, execute.resources = notebook, {"metadata": {"path": str(scratch.work)}}
        mode = {"NBGRADER_EXECUTION": "autograde"} if self._setup.grading else {}
        try:
            execute.execute(env=os.environ | mode)
        except (DeadKernelError, CellTimeoutError, TimeoutError) as error:
            raise NeedsAPerson(
                f"The kernel died or hung ({type(error).__name__}). Remove the cell that does it."
            ) from None
        return [self._bounded(cell.outputs) for cell in notebook.cells]

    def _bounded(self, sent: list[Output]) -> list[Output]:
        outputs = CellOutputs(self._setup.limits.output_mb * MB)
        for text in map(json.dumps, sent):
            outputs.add(json.loads(text), len(text))
        return outputs.finish()
