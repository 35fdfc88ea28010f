"""Putting attempts into submitted/. The latest counts, and none is ever overwritten."""

import shutil
from itertools import count
from pathlib import Path

from ..model.assignment import Assignment
from ..record.receipts import Receipt
from ..support.files import TIMESTAMP, Files, walk, write_files
from .attempt import SubmittedAttempt, has_notebook
from .download import JUNK
from .times import is_before, is_same_time, when


def other_attempts(assignment: Assignment, student: str) -> Path:
    """Return the folder for attempts that do not count, which is outside the one that is graded."""
    return assignment.course.submitted(student, f"{assignment.name}.attempts")


def set_aside(assignment: Assignment, student: str) -> None:
    folder = assignment.course.submitted(student, assignment.name)
    folder.rename(_unused(other_attempts(assignment, student)))


def file_attempt(
    assignment: Assignment, student: str, attempt: SubmittedAttempt, receipt: Receipt
) -> str:
    """File the attempt and update the receipt. Return a note on any other work of theirs."""
    folder, kept = assignment.course.submitted(student, assignment.name), ""
    is_there, time = folder.is_dir(), attempt.time or attempt.listed_time
    if is_there and attempt.key in receipt.seen and not _is_a_return(attempt, receipt):
        return _seen_again(attempt, receipt)
    if is_there:
        there = {n: Path(e).read_bytes() for n, e in walk(folder, JUNK) if e.is_file()}
        stamp = there.pop(TIMESTAMP, b"").decode(errors="replace").strip()
        current = SubmittedAttempt(
            there, receipt.time if receipt.current else stamp, receipt.serial
        )
        others = other_attempts(assignment, student)
        if receipt.current or there != attempt.files:
            lacks_notebook = has_notebook(there) and not has_notebook(attempt.files)
            if lacks_notebook or (_is_older(attempt, current) and has_notebook(there)):
                _write_folder(_unused(others), attempt.files)
                receipt.seen[attempt.key] = time
                why = "with no notebook" if lacks_notebook else "that is older"
                return f"An attempt {why} does not count, and is kept in {others.name}/."
            set_aside(assignment, student)
            receipt.renamed = list(attempt.renamed)
            kept = f"The latest attempt counts. Earlier work is kept in {others.name}/."
            if (stamp or receipt.time or receipt.late) and not (time or attempt.reply_to):
                # It came by another way, such as email, and must not cancel a penalty.
                carried = {TIMESTAMP: stamp.encode()} if stamp else {}
                _write_folder(folder, attempt.files | carried)
                receipt.current, receipt.seen[attempt.key], receipt.reply_to = attempt.key, "", ""
                return f"{kept} Its lateness carries over; rsq deadline --handed-in changes that."
    if not folder.is_dir():
        _write_folder(folder, attempt.files)
    receipt.current, receipt.seen[attempt.key], receipt.stamp = attempt.key, time, ""
    receipt.time, receipt.serial = time, attempt.serial
    receipt.late, receipt.reply_to = attempt.late, attempt.reply_to
    receipt.renamed, receipt.is_draft = list(attempt.renamed), False
    return kept


def _is_later(attempt: SubmittedAttempt, receipt: Receipt) -> bool:
    """Say whether the roster gives the attempt a later time than the work that counts has."""
    time = attempt.listed_time
    return bool(time) and not (is_before(time, receipt.time) or is_same_time(time, receipt.time))


def _is_a_return(attempt: SubmittedAttempt, receipt: Receipt) -> bool:
    """Say whether the student has handed an earlier version in again.

    A file that came by another way, such as email, corrects the LMS's copy, so that copy never
    displaces it.
    """
    is_earlier_version = attempt.key != receipt.current and bool(receipt.reply_to)
    return is_earlier_version and _is_later(attempt, receipt)


def _seen_again(attempt: SubmittedAttempt, receipt: Receipt) -> str:
    """Take any newer time for an attempt that is already filed, and return a note on it."""
    before = receipt.time
    if _is_later(attempt, receipt):
        receipt.time = attempt.listed_time
        receipt.seen[attempt.key] = receipt.seen[attempt.key] or receipt.time
        return before and (
            f"The same files now have the time {receipt.time}. If the download is older than the "
            "worksheet, download it again."
        )
    is_unordered = not (attempt.time or attempt.serial or before)
    if is_unordered and attempt.key != receipt.current and attempt.reply_to and receipt.reply_to:
        return (
            "This is an earlier version. If they went back to it, add a new worksheet as --roster."
        )
    return ""


def _is_older(attempt: SubmittedAttempt, current: SubmittedAttempt) -> bool:
    """Say whether the attempt is known to be older. If not, the one collected last counts."""
    if (new := when(attempt.time or attempt.listed_time)) and (old := when(current.time)):
        return new < old
    return 0 < attempt.serial < current.serial


def _unused(parent: Path) -> Path:
    parent.mkdir(exist_ok=True)
    return next(path for number in count(1) if not (path := parent / str(number)).exists())


def _write_folder(folder: Path, files: Files) -> None:
    """Write the folder all at once, so that an interruption leaves no half of a submission."""
    draft = folder.with_name(f".{folder.name}.draft")
    if draft.exists():
        shutil.rmtree(draft)
    draft.mkdir(parents=True)
    write_files(draft, files)
    draft.rename(folder)
