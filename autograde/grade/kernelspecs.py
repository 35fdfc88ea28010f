"""Which kernel nbgrader would start for each notebook, and whether rsq's shell can stand in."""

import os
import re
import shutil
import sys
from dataclasses import dataclass, field
from pathlib import Path
from string import Template

from jupyter_client.kernelspec import KernelSpec, NoSuchKernel, get_kernel_spec
from nbgrader.preprocessors import Execute

from ..model.assignment import Assignment
from ..support.errors import CannotRun

PLAIN_IPYKERNEL = re.compile(r"(-\S+ )*-m ipykernel(_launcher)? (-f |--f=)\{connection_file\}")
# jupyter_client starts its own Python for these.
THIS_PYTHON = ("python", "python3", f"python3.{sys.version_info.minor}")


@dataclass(frozen=True)
class AssignmentKernels:
    names: dict[str, str]  # by notebook
    other: str | None = None  # one that the shell cannot stand in for
    variables: dict[str, str] = field(default_factory=dict)  # that they add to the environment


def kernels_of(assignment: Assignment) -> AssignmentKernels:
    chosen = Execute(config=assignment.course.config).kernel_name
    names: dict[str, str] = {}
    specs: dict[str, KernelSpec] = {}
    for handout in assignment.handouts:
        name = chosen or str(handout.metadata.get("kernelspec", {}).get("name") or "python3")
        try:
            specs[name] = get_kernel_spec(name)
        except NoSuchKernel:
            if chosen or handout.language != "python":
                raise CannotRun(
                    f"{handout.file_name} needs the kernel {name}, which is not installed. "
                    "Install it, or set c.Execute.kernel_name to one in: jupyter kernelspec list"
                ) from None
            name = "python3"  # the notebook was written in an environment of another name
        names[handout.name] = name
    variables = [_variables(spec) for spec in specs.values()] or [{}]
    for (name, spec), wanted in zip(specs.items(), variables, strict=False):
        if not _is_this_python(spec) or wanted != variables[0]:
            return AssignmentKernels(names, other=name)
    return AssignmentKernels(names, variables=variables[0])


def _is_this_python(spec: KernelSpec) -> bool:
    program, *arguments = spec.argv or [""]
    if not PLAIN_IPYKERNEL.fullmatch(" ".join(arguments)):
        return False
    found = shutil.which(program)
    if program in THIS_PYTHON or not found:  # left behind by an environment that has gone
        return True
    # Every virtual environment's python is a link to the same file, so the folder decides.
    return Path(found).parent.samefile(Path(sys.executable).parent) and os.path.samefile(  # noqa: PTH121
        found, sys.executable
    )


def _variables(spec: KernelSpec) -> dict[str, str]:
    return {name: Template(value).safe_substitute(os.environ) for name, value in spec.env.items()}
