import re
from argparse import Namespace
from pathlib import Path

from ..authoring.packing import helper_files
from ..support.errors import CannotRun
from ..support.files import read_files, write_files
from ..support.template import TEMPLATE

PRIVATE = ("submitted", "autograded", "feedback", "reports", "simulated", "gradebook.db*", ".rsq")


def main(arguments: Namespace) -> int:
    create_course(arguments.folder, arguments.bare)
    if arguments.bare:
        print(f"Made the empty course {arguments.folder}.\nNext, in that folder: rsq new hw1")
        return 0
    print(
        f"Made the course {arguments.folder}: lessons in course/, assignments in source/.\n"
        "Students may have all of course/, and none of source/.\n"
        "Next, in that folder: rsq release ps2_r_squared --zip ps2_r_squared.zip"
    )
    return 0


def create_course(folder: Path, bare: bool = False) -> None:
    config = (TEMPLATE / "nbgrader_config.py").read_text(encoding="utf-8")
    files = {".gitignore": "".join(f"/{name}\n" for name in PRIVATE).encode()}
    if bare:
        course_id = re.sub(r"[^\w.-]+", "-", folder.resolve().name).strip("-.") or "course"
        config = config.replace('course_id = "rsq"', f'course_id = "{course_id}"')
        files["source/.gitkeep"] = b""
    else:
        for part in ("course", "source"):
            files |= read_files(TEMPLATE / part, ["__pycache__", ".*"], under=f"{part}/")
        # So that the lessons run wherever that one folder goes.
        files |= {f"course/{name}": content for name, content in helper_files().items()}
    files["nbgrader_config.py"] = config.encode()
    for name in ("nbgrader_config.py", "course", "source", "gradebook.db"):
        if (folder / name).exists():
            raise CannotRun(f"{folder} already has {name}. Choose a new folder.")
    write_files(
        folder, {name: text for name, text in files.items() if not (folder / name).exists()}
    )
