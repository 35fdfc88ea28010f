"""A job goes to the plain shell whenever the fast one might not do as a kernel does."""

import re
import sys
from dataclasses import replace

from ..support.errors import WHILE_DRAWING
from ..support.imports import bound_packages, modules_in
from .job import ALWAYS_AHEAD, Code, Job, JobResult, Run, Setup

WITH_PYPLOT = ["import PIL.Image", "import mpl_toolkits.mplot3d"]
# These load their own parts on demand, or a kernel has them loaded too.
NEVER_BORROWED = {"numpy", "scipy", "rsq_helpers", *sys.stdlib_module_names}


class ShortcutsFailed(Exception):
    """The fast shell could not be made. The argument says why."""


def with_fallback(run: Run, setup: Setup) -> Run:
    ahead = modules_in([*setup.imports, *WITH_PYPLOT, *map("import {}".format, ALWAYS_AHEAD)])
    ahead = {name for name in ahead if name.partition(".")[0] not in sys.stdlib_module_names}

    def run_truly(job: Job) -> JobResult:
        failure = ""
        if setup.shortcuts and not job.plain and not any(_borrows(n, ahead) for n in job.notebooks):
            try:
                ran = run(job)
                if not _failed_to_draw(ran):
                    return replace(ran, used_shortcuts=True)
            except ShortcutsFailed as error:
                failure = str(error)
        return replace(run(replace(job, plain=True)), shortcuts_failed=failure)

    return run_truly


def _borrows(notebook: list[Code], ahead: set[str]) -> bool:
    """Say whether the notebook could meet a module that was loaded ahead but never imported."""
    sources = [code.source for code in notebook]
    unimported = ahead - modules_in(sources)
    packages = {name.partition(".")[0] for name in unimported if "." in name} - NEVER_BORROWED
    asked = (re.findall(r"""["']([\w.]+)["']""", each) for each in sources if "sys.modules" in each)
    return bool(packages & bound_packages(sources)) or not all(map(unimported.isdisjoint, asked))


def _failed_to_draw(ran: JobResult) -> bool:
    outputs = (output for notebook in ran.outputs for cell in notebook for output in cell)
    return any(WHILE_DRAWING in output.get("traceback", ()) for output in outputs)
