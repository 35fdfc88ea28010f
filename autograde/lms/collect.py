"""From a download to submitted/, with an account of every entry."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime

from nbgrader.api import Gradebook

from ..model.assignment import Assignment
from ..record.late_policy import load_policy
from ..record.receipts import Receipt, load_receipts, partners, save_receipts, sharing_an_upload
from ..record.students import Enrolment, enrol, enrolments
from ..record.transactions import transaction
from .archive import Unusable
from .attempt import merged, read_attempt
from .download import Download
from .filing import file_attempt
from .lateness import apply_times, has_time, restore_typed_time, take_status, typed_times
from .matching import Matcher
from .misfiled import take_back_misfiled
from .names import split_name
from .owners import (
    Assigned,
    Owners,
    Spelling,
    as_enrolment,
    find_owners,
    remember_assigned,
    student_ids,
)
from .roster import Roster, remember_roster
from .systems import PLAIN
from .systems.base import Label, Person, RosterStatus, Sender
from .times import is_same_time, when


@dataclass
class Collected:
    owners: Owners
    new: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    late_doubts: dict[str, str] = field(default_factory=dict)  # by student
    drafts: list[str] = field(default_factory=list)


def collect(
    gradebook: Gradebook,
    assignment: Assignment,
    download: Download,
    roster: Roster | None,
    is_roster_new: bool,
    assign: list[str],
) -> Collected:
    name, lms = assignment.name, download.lms
    known, receipts = _known_students(gradebook, assignment), load_receipts(gradebook, name)
    people = roster.people(name) if roster else []
    matcher = Matcher(roster.lms, people) if roster else None
    ids = student_ids(known, matcher, people) if matcher else {}
    spelling = Spelling([*ids.values(), *(row.id for row in known)])
    typed = typed_times(assignment, receipts)
    with transaction(gradebook):
        assigned = remember_assigned(gradebook, name, download, assign, [*ids.values()], spelling)
        owners = find_owners(download, matcher, ids, assigned, receipts, spelling)
        collected = Collected(owners)
        collected.notes += take_back_misfiled(
            gradebook, assignment, lms.name, owners, receipts, ids.values()
        )
        if roster and is_roster_new and roster.lms is PLAIN and not owners.students:
            # Any table with a heading such as "id" reads as a plain roster.
            collected.notes.append(f"{roster.file} fits none of this work, so it enrolled no one.")
            ids = {}
        elif roster and is_roster_new:
            remember_roster(gradebook, roster)
        enrol(gradebook, (as_enrolment(person, student) for person, student in ids.items()))
        save_receipts(gradebook, name, receipts)

    listed = {student: person.handed_in for person, student in ids.items()}
    unlisted = []
    try:
        for sender, students in owners.students.items():
            for student in students:
                receipt = receipts.get(student) or Receipt(lms.name, sender.id)
                receipt.lms, receipt.sender, receipt.name = lms.name, sender.id, sender.name
                receipt.matched = receipt.matched or bool(roster) or sender.id in assigned
                receipt.group = owners.groups[sender] or (receipt.group if lms is PLAIN else "")
                status = listed.get(student, RosterStatus())
                is_own = roster and roster.lms is lms
                time = _unclaimed(status.time, receipt, is_roster_new) if is_own else ""
                _file(assignment, student, download.attempts[sender], time, receipt, collected)
                if receipt.current:
                    if student not in receipts:
                        restore_typed_time(assignment, student, receipt, typed)
                    receipts[student] = receipt
                    if not roster and sender.name != sender.id and len(students) == 1:
                        unlisted.append(as_enrolment(_person(sender), student))
    finally:
        with transaction(gradebook):
            enrolled = {row.id for row in enrolments(gradebook)}
            enrol(gradebook, (each for each in unlisted if each.id not in enrolled))
            for student in receipts.keys() & listed.keys():
                take_status(receipts[student], listed[student])
            for students in sharing_an_upload(receipts):
                for student in students:
                    receipts[student].group = f"upload {receipts[student].serial}"
            apply_times(gradebook, assignment, receipts)
    collected.notes += _warnings(owners, spelling, assigned, partners(receipts))
    handed_in = set(assignment.course.students_who_submitted(name))
    collected.missing = sorted(set(ids.values() if roster else enrolled) - handed_in)
    waived = load_policy(gradebook, name).waived
    for student in {*collected.new, *collected.unchanged} & receipts.keys():
        if receipts[student].is_draft:
            collected.drafts.append(student)
        if receipts[student].doubt and student not in waived and not has_time(assignment, student):
            collected.late_doubts[student] = receipts[student].doubt
    return collected


def _known_students(gradebook: Gradebook, assignment: Assignment) -> list[Enrolment]:
    """List the enrolled, and those who so far have only a folder, as from nbgrader's exchange."""
    known = enrolments(gradebook)
    folders = {*assignment.course.students_who_submitted(assignment.name)}
    return known + [Enrolment(student) for student in sorted(folders - {row.id for row in known})]


def _warnings(
    owners: Owners, spelling: Spelling, assigned: Assigned, in_groups: Container[str]
) -> Iterator[str]:
    for same in spelling.clashes():
        yield f"{' and '.join(same)} differ only in letter case, but the course has each of them."
    for sender, students in owners.students.items():
        is_alone = len(students) == 1 and students[0] not in in_groups
        if owners.groups[sender] == sender.id and is_alone and sender.id not in assigned:
            yield (
                f"{students[0]}: {sender.name} seems to be a group. To give its other members "
                f"the work too, add: --assign {sender.id}={students[0]},USERNAME"
            )


def _unclaimed(time: str, receipt: Receipt, is_roster_new: bool) -> str:
    """Return the worksheet's time of handing in, unless an earlier attempt already has it."""
    taken = [*receipt.seen.values(), *([] if is_roster_new else [receipt.time])]
    return "" if any(is_same_time(time, each) for each in taken) else time


def _file(
    assignment: Assignment,
    student: str,
    attempts: list[list[Label]],
    listed_time: str,
    receipt: Receipt,
    collected: Collected,
) -> None:
    read, before, notes = [], receipt.current, []
    was_there = assignment.course.submitted(student, assignment.name).is_dir()
    for labels in attempts:
        try:
            read.append(replace(read_attempt(labels, assignment), listed_time=listed_time))
        except Unusable as cause:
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


def _person(sender: Sender) -> Person:
    email = next((key for key in sender.keys if "@" in key), "")
    return Person(sender.id, *split_name(sender.name), email)
