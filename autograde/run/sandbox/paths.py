"""What a student's code may read: Python, its packages and the system's programs.

Of `sys.path`, only the folders of packages count: an editable install puts the whole course there.
"""

import site
import sys
from pathlib import Path

GRADER = Path(__file__).resolve().parents[2]  # installed, it holds the keys that `rsq init` copies
HELPERS = GRADER.with_name("rsq_helpers")
OTHER_GRADERS = "lib/python*/*-packages/autograde"
PREFIXES = {"/", "/usr", "/usr/local", sys.prefix, sys.base_prefix}
PARTS_OF_A_PREFIX = ("bin", "lib", "lib32", "lib64", "libexec", "share", "pyvenv.cfg")
SYSTEM_FILES = (
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc/alternatives",
    "/etc/fonts",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/mime.types",
    "/etc/os-release",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
)


def readable(extra: list[str], private: list[str]) -> tuple[list[Path], list[Path]]:
    """Return the paths that may be read, and the folders that may be listed."""
    graders = [GRADER, GRADER.parent / "source"]
    graders += [copy for prefix in PREFIXES for copy in Path(prefix).glob(OTHER_GRADERS)]
    graders += [folder / "autograde" for folder in _package_folders()]
    whole, opened = around([*graders, *map(Path, private)], extra)
    # The right to list a folder reaches all below it, so only Python's importer is given it.
    return whole, [path for path in opened if path.name.endswith("-packages")]


def _package_folders() -> list[Path]:
    return [Path(entry) for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))]


def around(closed: list[Path], extra: list[str]) -> tuple[list[Path], list[Path]]:
    """Landlock can only allow, so a folder that holds something closed is opened entry by entry.
    Returns the paths that are open whole, and those folders."""
    wanted = [Path(prefix, part) for prefix in PREFIXES for part in PARTS_OF_A_PREFIX]
    wanted += map(Path, [*SYSTEM_FILES, *site.getsitepackages(), str(HELPERS), *extra])
    wanted += _package_folders()
    secrets = {path.resolve() for path in closed}
    holders = {folder for secret in secrets for folder in secret.parents}

    whole: set[Path] = set()
    opened: set[Path] = set()
    pending = [path.resolve() for path in wanted if path.exists()]
    while pending:
        path = pending.pop()
        if path in secrets or path in opened:
            continue
        if path in holders:
            opened.add(path)
            pending += [entry for entry in path.iterdir() if not entry.is_symlink()]
        else:
            whole.add(path)
    return sorted(whole), sorted(opened)
