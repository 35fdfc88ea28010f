"""Running jobs on a Dask cluster. Workers get cells and files, never a key or the gradebook."""

import sys
import sysconfig
import threading
from importlib.metadata import packages_distributions, version
from pathlib import Path
from typing import Any
from uuid import uuid4

import rsq_helpers

from ..support.errors import CannotRun, NeedsAPerson
from ..support.files import digest
from ..support.imports import imported_by
from .fallback import ShortcutsFailed
from .forking.runner import ForkRunner
from .job import Code, Job, JobResult, Setup
from .refusal import NoSandbox

CONNECT_SECONDS = 10
PATIENCE_SECONDS = 60  # for a cluster whose workers are all being restarted


class ClusterRunner:
    def __init__(self, address: str, setup: Setup) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise CannotRun(
                "--scheduler needs Dask. Install rsq's extra: pip install '.[cluster]'"
            ) from None
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise CannotRun(f"No Dask scheduler answers at {address}: {error}") from None
        self._id, self._setup, self._versions = uuid4().hex, setup, versions(setup)
        try:
            self.threads = self._check_workers(address)
        except BaseException:
            self.close()
            raise

    def _check_workers(self, address: str) -> int:
        threads = self._client.nthreads()
        if not threads:
            raise CannotRun(f"The scheduler has no workers. Start some: dask worker {address}")
        # As a task the setup is sent once, and made again if the workers that hold it die.
        self._shared_setup = self._client.submit(lambda setup: setup, self._setup, pure=False)
        trial = Job([[Code("pass")]], {}, plain=True)
        # A job that only one worker may run would wait for ever if that worker left.
        trials = {w: self._submit(trial, workers=[w], allow_other_workers=True) for w in threads}
        for worker, future in trials.items():
            self._wait_for(future)
            if error := future.exception():
                reason = error if isinstance(error, CannotRun) else f"{worker}: {error!r}"
                raise CannotRun(f"A worker is refused. {reason}")
        return int(sum(threads.values()))

    def run(self, job: Job) -> JobResult:
        from distributed import KilledWorker

        future = self._submit(job)
        try:
            self._wait_for(future)
            ran: JobResult = future.result()
            return ran
        except KilledWorker:
            raise NeedsAPerson("Several workers died while running it. Grade it again.") from None
        except (NeedsAPerson, CannotRun, ShortcutsFailed):
            raise
        except Exception as error:
            raise CannotRun(f"The cluster failed ({error!r}). Run again to carry on.") from error

    def _wait_for(self, future: Any) -> None:
        while not future.done():
            try:
                future.exception(timeout=PATIENCE_SECONDS)
            except TimeoutError:
                if not self._client.nthreads():
                    raise CannotRun("Every worker has gone. Start some and run again.") from None

    def close(self) -> None:
        if self._client.status == "running":
            self._client.run(_forget, self._id, on_error="ignore")
        self._client.close()

    def _submit(self, job: Job, **options: Any) -> Any:
        arguments = (self._id, self._versions, self._shared_setup, job)
        return self._client.submit(_run_on_worker, *arguments, pure=False, **options)


def versions(setup: Setup) -> dict[str, str]:
    """List the versions that a worker must share with the instructor for marks to be the same."""
    folders = [Path(__file__).parent, *map(Path, rsq_helpers.__path__)]
    code = {
        path.relative_to(folder.parent).as_posix(): path.read_bytes()
        for folder in folders
        for path in folder.rglob("*.py")
    }
    found = {
        "rsq": f"{version('rsq')}+{digest(code)[:8]}",
        "Python": sysconfig.get_python_version(),
    }
    providers = packages_distributions()
    modules = {"numpy", "matplotlib", "IPython", *imported_by(setup.imports)}
    modules |= {name.partition(".")[0] for name in setup.likely_modules}
    for module in sorted(modules - sys.stdlib_module_names - {"rsq_helpers"}):
        found[module] = version(providers[module][0]) if module in providers else "missing"
    return found | {
        f"the folder {p}": "present" if Path(p).exists() else "missing" for p in setup.read_only
    }


_runners: dict[str, ForkRunner] = {}  # on a Dask worker: the fork servers of each grading run
_changing = threading.Lock()


def _run_on_worker(run_id: str, wanted: dict[str, str], setup: Setup, job: Job) -> JobResult:
    from distributed import get_worker

    worker = get_worker()
    who = f"Worker {worker.name}" + (
        "" if worker.name == worker.address else f" ({worker.address})"
    )
    with _changing:
        if run_id not in _runners:  # checked here, so that workers that join later are too
            for name, found in versions(setup).items():
                if found != wanted.get(name):
                    raise CannotRun(
                        f"{who} has {name} {found}, not {wanted.get(name)}. "
                        "Make it match this machine, or stop that worker."
                    )
            _runners[run_id] = ForkRunner(setup)
    try:
        return _runners[run_id].run(job)
    except NoSandbox as refusal:
        raise CannotRun(
            f"{who} cannot isolate code: {refusal.args[0]}. Stop that worker."
        ) from None


def _forget(run_id: str) -> None:
    with _changing:
        if runner := _runners.pop(run_id, None):
            runner.close()
