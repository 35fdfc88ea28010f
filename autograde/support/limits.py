"""How much one submission may use. A course sets these as `c.Rsq.<name>` in nbgrader_config.py."""

from dataclasses import dataclass

MB = 2**20


@dataclass(frozen=True)
class Limits:
    submission_mb: int = 200
    submission_files: int = 2_000
    json_depth: int = 100
    cells: int = 2_000
    cell_seconds: float | None = 30  # follows nbgrader's `c.Execute.timeout`
    notebook_seconds: float = 900
    memory_mb: int = 4_096
    processes: int = 64
    disk_mb: int = 500
    output_mb: int = 20


def how_to_raise(limit: str) -> str:
    return f"To allow more, raise c.Rsq.{limit} in nbgrader_config.py."
