"""From a download to submitted/, with an account of every entry."""

from dataclasses import dataclass, field
from datetime import datetime

from nbgrader import api
from nbgrader.api import Gradebook

from ..assignment import Assignment
from ..record.penalties import load_policy
from ..record.receipts import Receipt, load_receipts, save_receipts
from .archive import Refused
from .attempt import merged, read_attempt, when
from .download import Download
from .filing import file_attempt, has_time, stamp
from .matching import Matcher
from .misfiled import release_misfiled
from .names import split_name
from .owners import Owners, enrol, find_owners, remember_assigned, student_ids
from .roster import Roster, remember_roster
from .systems.base import Label, Person, Sender


@dataclass
class Collected:
    owners: Owners
    new: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    late_doubts: dict[str, str] = field(default_factory=dict)  # by student


def collect(
    gradebook: Gradebook,
    assignment: Assignment,
    download: Download,
    roster: Roster | None,
    assign: list[str],
) -> Collected:
    name, lms = assignment.name, download.lms
    people = roster.people(name) if roster else []
    matcher = Matcher(roster.lms, people) if roster else None
    ids = student_ids(gradebook, matcher, people) if matcher else {}
    receipts, policy = load_receipts(gradebook, name), load_policy(gradebook, name)
    assigned = remember_assigned(gradebook, name, download, assign, list(ids.values()))
    owners = find_owners(download, matcher, ids, assigned, receipts)
    collected = Collected(owners)
    collected.notes += release_misfiled(gradebook, assignment, lms.name, owners, receipts)
    enrol(gradebook, ids)
    if roster and roster.assignment == name:
        remember_roster(gradebook, roster)
    save_receipts(gradebook, name, receipts)
    gradebook.db.commit()

    listed = {student: person for person, student in ids.items() if roster and roster.lms is lms}
    unlisted = {}
    try:
        for sender, students in owners.students.items():
            for student in students:
                receipt = receipts.get(student) or Receipt(lms.name, sender.id)
                receipt.lms, receipt.sender, receipt.name = lms.name, sender.id, sender.name
                receipt.matched = receipt.matched or bool(roster) or sender.id in assigned
                _file(assignment, student, download.attempts[sender], receipt, collected)
                if receipt.current:
                    _take_time(receipt, listed.get(student))
                    receipts[student] = stamp(assignment, student, receipt, policy.timezone)
                    if not roster and sender.name != sender.id and len(students) == 1:
                        unlisted[_person(sender)] = student
    finally:
        known = {student for (student,) in gradebook.db.query(api.Student.id)}
        enrol(gradebook, {p: student for p, student in unlisted.items() if student not in known})
        save_receipts(gradebook, name, receipts)
        gradebook.db.commit()
    handed_in = set(assignment.course.students_who_submitted(name))
    collected.missing = sorted(set(ids.values() if roster else known) - handed_in)
    for student in {*collected.new, *collected.unchanged} - {*policy.waived}:
        if receipts[student].doubt and not has_time(assignment, student):
            collected.late_doubts[student] = receipts[student].doubt
    return collected


def _file(
    assignment: Assignment,
    student: str,
    attempts: list[list[Label]],
    receipt: Receipt,
    collected: Collected,
) -> None:
    read, before, notes = [], receipt.current, []
    was_there = assignment.course.submitted(student, assignment.name).is_dir()
    for labels in attempts:
        try:
            read.append(read_attempt(labels, assignment))
        except Refused as cause:
            collected.refused.append(f"{student}: {labels[0].entry.name} is left out: {cause}")
    if len(read) > 1 and not all(when(attempt.time) or attempt.serial for attempt in read):
        read = [merged(read)]
    for attempt in sorted(read, key=lambda each: (when(each.time) or datetime.min, each.serial)):
        notes += [file_attempt(assignment, student, attempt, receipt), *attempt.notes]
        if attempt.key == receipt.current and attempt.serial:
            receipt.late &= attempt.late  # an extension in the LMS removes its marker
    collected.notes += [f"{student}: {note}" for note in dict.fromkeys(notes) if note]
    if read:
        same = was_there and receipt.current == before
        (collected.unchanged if same else collected.new).append(student)


def _take_time(receipt: Receipt, person: Person | None) -> None:
    """Moodle's times are in its worksheet. One that an earlier attempt had is out of date."""
    if person and person.time and not receipt.time and person.time not in receipt.seen.values():
        receipt.time = receipt.seen[receipt.current] = person.time
        receipt.late = person.late


def _person(sender: Sender) -> Person:
    email = next((key for key in sender.keys if "@" in key), "")
    return Person(sender.id, *split_name(sender.name), email)
