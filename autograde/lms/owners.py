"""Deciding whose folder each sender's work goes into."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from nbgrader import api
from nbgrader.api import Gradebook

from ..errors import CannotRun
from ..record.receipts import Receipt
from ..record.tables import get_setting, set_setting
from .download import Download
from .matching import Matcher, NoMatch
from .names import folder_name
from .systems import PLAIN
from .systems.base import Person, Sender

Assigned = dict[str, list[str]]  # students, by sender; none for a sender to leave out


@dataclass
class Owners:
    students: dict[Sender, list[str]] = field(default_factory=dict)
    unmatched: dict[Sender, str] = field(default_factory=dict)  # with the reason
    skipped: dict[Sender, str] = field(default_factory=dict)


def student_ids(gradebook: Gradebook, matcher: Matcher, people: list[Person]) -> dict[Person, str]:
    """Someone who is in the gradebook already keeps the id that they have there."""
    ids = {person: folder_name(person.username) for person in people if not person.is_test}
    known = gradebook.db.query(api.Student.id, api.Student.email, api.Student.lms_user_id).all()
    exact = {person: row.id for row in known if (person := matcher.filed_as(row.id))}
    for row in known:
        with suppress(NoMatch):
            if not matcher.filed_as(row.id) and (person := matcher.by_keys(row)) in ids:
                ids[person] = row.id
    return {person: exact.get(person, student) for person, student in ids.items()}


def enrol(gradebook: Gradebook, ids: dict[Person, str]) -> None:
    """The caller commits."""
    known = {student.id: student for student in gradebook.db.query(api.Student)}
    for person, student in ids.items():
        if student not in known:
            known[student] = api.Student(id=student)
            gradebook.db.add(known[student])
        row = known[student]
        row.first_name = person.first_name or row.first_name
        row.last_name = person.last_name or row.last_name
        row.email = person.email or row.email
        # Students may type this as their id, and they know their number better than the LMS's.
        row.lms_user_id = row.lms_user_id or person.number or person.lms_id or None


def remember_assigned(
    gradebook: Gradebook, name: str, download: Download, typed: list[str], ids: list[str]
) -> Assigned:
    """Adds each `SENDER=STUDENT,...` to the earlier ones. The caller commits."""
    setting, senders = f"assigned in {download.lms.name}", {s.id for s in download.attempts}
    lasting, own = (get_setting(gradebook, scope, setting) or {} for scope in ("", name))
    spelt = {student.casefold(): student for student in ids}
    for text in typed:
        sender, equals, names = (part.strip() for part in text.rpartition("="))
        if not equals or sender not in senders:
            raise CannotRun(
                f"--assign {text} names no sender in this download. Collect without it to see "
                "each sender's id, then write --assign SENDER=USERNAME."
            )
        students = [each.strip() for each in names.split(",") if each.strip()]
        own[sender] = [spelt.get(student.casefold(), student) for student in students]
        for student in own[sender]:
            if student != folder_name(student) or (ids and student.casefold() not in spelt):
                raise CannotRun(
                    f"'{student}' is no student's username. Check it, or give a newer --roster."
                )
        if download.lms.assigned_for_good and len(students) == 1:
            lasting[sender] = own[sender]
    set_setting(gradebook, "", setting, lasting)
    set_setting(gradebook, name, setting, own)
    return lasting | own


def find_owners(
    download: Download,
    matcher: Matcher | None,
    ids: dict[Person, str],
    assigned: Assigned,
    receipts: dict[str, Receipt],
) -> Owners:
    owners, lms = Owners(), download.lms
    earlier = {s: r.sender for s, r in receipts.items() if r.lms == lms.name}
    filed = {sender: student for student, sender in earlier.items()}
    claims: dict[str, list[Sender]] = defaultdict(list)
    for sender in download.attempts:
        student = None
        if sender.id in assigned:
            if assigned[sender.id]:
                owners.students[sender] = assigned[sender.id]
            else:
                owners.skipped[sender] = "assigned to no one"
            for each in assigned[sender.id]:
                claims[each.casefold()].append(sender)
            continue
        try:
            if matcher:
                student = ids.get(matcher.find(sender, lms))
            elif not sender.is_test and not (student := folder_name(sender.username)):
                raise NoMatch("names no student")
        except NoMatch as reason:
            student = filed.get(sender.id)
            if not student and not sender.is_test:
                owners.unmatched[sender] = str(reason)
                continue
        if student:
            owners.students[sender] = [student]
            claims[student.casefold()].append(sender)
        else:
            owners.skipped[sender] = "a test account"
    for sender, (student, *_) in list(owners.students.items()):
        holder = earlier.get(student)
        contested = len(claims[student.casefold()]) > 1 or (holder and lms is not PLAIN)
        if contested and sender.id not in assigned and holder != sender.id:
            del owners.students[sender]
            owners.unmatched[sender] = f"fits {student}, but so does another sender"
    return owners
