from argparse import Namespace
from pathlib import Path

from ..authoring.packing import helper_files
from ..support.errors import CannotRun
from ..support.files import read_files, write_files

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the course inside the package; a checkout has it alongside.
TEMPLATE = PACKAGE / "template" if (PACKAGE / "template").is_dir() else PACKAGE.parent
PRIVATE = ("submitted", "autograded", "feedback", "reports", "simulated", "gradebook.db*", ".rsq")


def main(arguments: Namespace) -> int:
    create_course(arguments.folder)
    print(
        f"Made the course {arguments.folder}: lessons in course/, assignments in source/.\n"
        "Students may have all of course/, and none of source/.\n"
        "Next, in that folder: rsq release ps2_r_squared --zip ps2_r_squared.zip"
    )
    return 0


def create_course(folder: Path) -> None:
    files = {"nbgrader_config.py": (TEMPLATE / "nbgrader_config.py").read_bytes()}
    files[".gitignore"] = "".join(f"/{name}\n" for name in PRIVATE).encode()
    for part in ("course", "source"):
        files |= read_files(TEMPLATE / part, ["__pycache__", ".*"], under=f"{part}/")
    # So that the lessons run wherever that one folder goes.
    files |= {f"course/{name}": content for name, content in helper_files().items()}
    for name in ("nbgrader_config.py", "course", "source", "gradebook.db"):
        if (folder / name).exists():
            raise CannotRun(f"{folder} already has {name}. Choose a new folder.")
    write_files(
        folder, {name: text for name, text in files.items() if not (folder / name).exists()}
    )
