"""Finding a file that students are to write, when it comes in under another name."""

from pathlib import PurePosixPath

from ..model.assignment import Assignment
from ..support.files import Files


def other_versions(assignment: Assignment, beside: Files) -> dict[str, list[str]]:
    """List the student's other files of the same kind, for each file of theirs that is missing."""
    known = {*assignment.files, *(handout.file_name for handout in assignment.handouts)}
    found: dict[str, list[str]] = {}
    for wanted in assignment.students_own_files:
        kind, seen = PurePosixPath(wanted).suffix.lower(), {beside.get(wanted)}
        found[wanted] = []
        for name, content in beside.items():
            is_alike = kind in PurePosixPath(name.lower()).suffixes and name not in known
            if is_alike and content not in seen and not assignment.was_handed_out(wanted, content):
                seen.add(content)
                found[wanted].append(name)
    return found


def renamed_copy(
    assignment: Assignment, beside: Files, wanted: str, names: list[str]
) -> str | None:
    """Gives the one that is plainly meant, as `mine (1).py` is if `mine.py` is absent or blank."""
    is_wanting = wanted not in beside or assignment.was_handed_out(wanted, beside[wanted])
    stem = PurePosixPath(wanted).stem.lower()
    named = [name for name in names if stem in PurePosixPath(name).name.lower()]
    return named[0] if is_wanting and len(named) == 1 else None
