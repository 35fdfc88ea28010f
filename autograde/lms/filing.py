"""Putting attempts into submitted/. The latest counts, and none is ever overwritten."""

import shutil
from dataclasses import replace
from itertools import count
from pathlib import Path

from ..assignment import Assignment
from ..files import Files, walk, write_atomically, write_files
from ..record.receipts import Receipt
from .attempt import TIMESTAMP, Attempt, has_notebook, when
from .download import JUNK
from .systems import BY_NAME, PLAIN
from .times import as_timestamp, in_utc, read_time


def other_attempts(assignment: Assignment, student: str) -> Path:
    """Beside the submission, since grading reads every notebook inside it."""
    return assignment.course.submitted(student, f"{assignment.name}.attempts")


def has_time(assignment: Assignment, student: str) -> bool:
    return (assignment.course.submitted(student, assignment.name) / TIMESTAMP).is_file()


def set_aside(assignment: Assignment, student: str) -> None:
    folder = assignment.course.submitted(student, assignment.name)
    folder.rename(_unused(other_attempts(assignment, student)))


def file_attempt(assignment: Assignment, student: str, attempt: Attempt, receipt: Receipt) -> str:
    """Updates the receipt. Returns what happened to other work of theirs, if anything did."""
    folder, kept = assignment.course.submitted(student, assignment.name), ""
    is_there = folder.is_dir()
    if is_there and attempt.key in receipt.seen:
        return ""
    if is_there:
        there = {n: Path(e).read_bytes() for n, e in walk(folder, JUNK) if e.is_file()}
        stamp = there.pop(TIMESTAMP, b"").decode(errors="replace").strip()
        current = Attempt(there, receipt.time if receipt.current else stamp, receipt.serial)
        others = other_attempts(assignment, student)
        if receipt.current or there != attempt.files:
            lacks_notebook = has_notebook(there) and not has_notebook(attempt.files)
            if lacks_notebook or (_is_older(attempt, current) and has_notebook(there)):
                _write_folder(_unused(others), attempt.files)
                receipt.seen[attempt.key] = attempt.time
                why = "with no notebook" if lacks_notebook else "that is older"
                return f"An attempt {why} does not count, and is kept in {others.name}/."
            set_aside(assignment, student)
            kept = f"The latest attempt counts. Earlier work is kept in {others.name}/."
            if (stamp or receipt.time or receipt.late) and not (attempt.time or attempt.reply_to):
                # It came by another way, such as email, and must not cancel a penalty.
                time = {TIMESTAMP: stamp.encode()} if stamp else {}
                _write_folder(folder, attempt.files | time)
                receipt.current, receipt.seen[attempt.key], receipt.reply_to = attempt.key, "", ""
                return f"{kept} Its lateness carries over; rsq deadline --handed-in changes that."
    if not folder.is_dir():
        _write_folder(folder, attempt.files)
    receipt.current, receipt.seen[attempt.key], receipt.stamp = attempt.key, attempt.time, ""
    receipt.time, receipt.serial = attempt.time, attempt.serial
    receipt.late, receipt.reply_to = attempt.late, attempt.reply_to
    return kept


def _is_older(attempt: Attempt, current: Attempt) -> bool:
    """Where the download does not say, what is collected last is the latest."""
    if (new := when(attempt.time)) and (old := when(current.time)):
        return new < old
    return 0 < attempt.serial < current.serial


def _unused(parent: Path) -> Path:
    parent.mkdir(exist_ok=True)
    return next(path for number in count(1) if not (path := parent / str(number)).exists())


def _write_folder(folder: Path, files: Files) -> None:
    """All at once, so that an interruption leaves no half of a submission to be graded."""
    draft = folder.with_name(f".{folder.name}.draft")
    if draft.exists():
        shutil.rmtree(draft)
    draft.mkdir(parents=True)
    write_files(draft, files)
    draft.rename(folder)


def stamp(assignment: Assignment, student: str, receipt: Receipt, zone: str) -> Receipt:
    """Write the LMS's time where nbgrader reads it, or else say in the receipt why not."""
    time = read_time(receipt.time)
    if not (utc := time and in_utc(time, zone)):
        return replace(receipt, doubt=_doubt(assignment, receipt, is_readable=bool(time)))
    path = assignment.course.submitted(student, assignment.name) / TIMESTAMP
    text = as_timestamp(utc)
    if text != receipt.stamp and path.parent.is_dir():
        if (path.read_text(errors="replace") if path.exists() else "") == receipt.stamp:
            write_atomically(path, text.encode())
        return replace(receipt, stamp=text, doubt="")
    return receipt


def _doubt(assignment: Assignment, receipt: Receipt, is_readable: bool) -> str:
    if is_readable:
        return f"The time has no zone. Run: rsq deadline {assignment.name} --timezone AREA/CITY"
    if receipt.time:
        return f"The time of handing in, '{receipt.time}', is not one clear date."
    if receipt.late:
        lms = "The LMS" if receipt.lms == PLAIN.name else receipt.lms
        return f"{lms} marks it late, but gives no time."
    advice = BY_NAME.get(receipt.lms, PLAIN).no_time
    return advice and f"{receipt.lms}'s download gives no time. {advice}"
