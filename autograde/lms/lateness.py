"""Turning the LMS's words for times and due dates into timestamps and extensions."""

from datetime import datetime, timedelta
from pathlib import Path

from nbgrader.api import Gradebook

from ..model.assignment import Assignment
from ..record.due_dates import load_due_date, load_extensions, save_extensions
from ..record.late_policy import load_policy
from ..record.receipts import Receipt, load_receipts, save_receipts
from ..record.students import enrolments
from ..support.files import TIMESTAMP, write_atomically
from .matching import Matcher
from .owners import student_ids
from .roster import Roster
from .systems import BY_NAME, PLAIN
from .systems.base import RosterStatus
from .times import as_timestamp, in_utc, is_before, read_time, time_within

MINUTE = timedelta(minutes=1)  # an LMS shows no seconds

AttemptId = tuple[str, str, str]  # the LMS, the sender and the attempt


def _timestamp(assignment: Assignment, student: str) -> Path:
    return assignment.course.submitted(student, assignment.name) / TIMESTAMP


def has_time(assignment: Assignment, student: str) -> bool:
    return _timestamp(assignment, student).is_file()


def typed_times(assignment: Assignment, receipts: dict[str, Receipt]) -> dict[AttemptId, bytes]:
    """Return each timestamp that a person has set, by the attempt that it is for."""
    return {
        (receipt.lms, receipt.sender, receipt.current): content
        for student, receipt in receipts.items()
        if has_time(assignment, student)
        if (content := _timestamp(assignment, student).read_bytes()) != receipt.stamp.encode()
    }


def restore_typed_time(
    assignment: Assignment, student: str, receipt: Receipt, typed: dict[AttemptId, bytes]
) -> None:
    """Give work that has moved to this student the time that it had under its earlier name."""
    if content := typed.get((receipt.lms, receipt.sender, receipt.current)):
        write_atomically(_timestamp(assignment, student), content)


def take_status(receipt: Receipt, listed: RosterStatus) -> None:
    """Copy a worksheet's status into the receipt, unless the worksheet is older than the work."""
    if not is_before(listed.time, receipt.time):
        receipt.due = listed.due or receipt.due
        if listed.time == receipt.time and listed != RosterStatus():
            receipt.late, receipt.is_draft = listed.is_late, listed.is_draft


def take_extensions(gradebook: Gradebook, roster: Roster) -> None:
    """Store the extensions in a worksheet, which may have been granted since the collecting."""
    name = roster.assignment
    receipts, people = load_receipts(gradebook, name), roster.people(name)
    ids = student_ids(enrolments(gradebook), Matcher(roster.lms, people), people)
    for person, student in ids.items():
        if student in receipts:
            take_status(receipts[student], person.handed_in)
    _extend(gradebook, name, receipts, load_policy(gradebook, name).timezone)
    save_receipts(gradebook, name, receipts)


def apply_times(gradebook: Gradebook, assignment: Assignment, receipts: dict[str, Receipt]) -> None:
    """Update timestamps and extensions, after a change to receipts, the due date or the zone."""
    zone = load_policy(gradebook, assignment.name).timezone
    for student, receipt in receipts.items():
        _stamp(assignment, student, receipt, zone)
    _extend(gradebook, assignment.name, receipts, zone)
    save_receipts(gradebook, assignment.name, receipts)


def _stamp(assignment: Assignment, student: str, receipt: Receipt, zone: str) -> None:
    """Write the LMS's time where nbgrader reads it, or else say in the receipt why not."""
    time = read_time(receipt.time)
    if not (utc := time and in_utc(time, zone)):
        receipt.doubt = _doubt(assignment, receipt, is_readable=bool(time))
        return
    path, text = _timestamp(assignment, student), as_timestamp(utc)
    if text != receipt.stamp and path.parent.is_dir():
        if (path.read_text(errors="replace") if path.exists() else "") == receipt.stamp:
            write_atomically(path, text.encode())
        receipt.stamp, receipt.doubt = text, ""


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


def _extend(gradebook: Gradebook, name: str, receipts: dict[str, Receipt], zone: str) -> None:
    """Store the LMS's extensions. One that a person gave stands, unless the LMS's is longer."""
    if (due := load_due_date(gradebook, name)) is None:
        return
    dates = {text: _own_date(text, zone) for text in {r.due for r in receipts.values()}}
    # A worksheet with overrides gives everyone a date. An earlier one is an override only if the
    # LMS and rsq agree on the class's.
    agree = any(date and abs(date - due) < MINUTE for date in dates.values())
    given, changed = load_extensions(gradebook, name), {}
    for student, receipt in receipts.items():
        date = dates[receipt.due]
        receipt.is_due_unclear = bool(receipt.due) and date is None
        length = date - due if date else timedelta()
        if abs(length) < MINUTE or (length < timedelta() and not agree):
            length = timedelta()
        if length != (granted := timedelta(seconds=receipt.extension_seconds)):
            now = given.get(student, timedelta())
            changed[student] = length if now == granted else max(now, length)
            receipt.extension_seconds = length.total_seconds()
    save_extensions(gradebook, name, changed)


def _own_date(text: str, zone: str) -> datetime | None:
    return in_utc(found, zone) if (found := time_within(text)) else None
