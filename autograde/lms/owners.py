"""Deciding whose folder each sender's work goes into."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from nbgrader.api import Gradebook

from ..record.lms_files import load_assigned, save_assigned
from ..record.receipts import Receipt
from ..record.students import Enrolment
from ..support.errors import CannotRun
from .download import Download
from .matching import Matcher, NoMatch
from .names import folder_name, squash
from .systems import PLAIN
from .systems.base import Lms, Person, Sender

Assigned = dict[str, list[str]]  # students, by sender; none for a sender to leave out


@dataclass
class Owners:
    students: dict[Sender, list[str]] = field(default_factory=dict)
    unmatched: dict[Sender, str] = field(default_factory=dict)  # with the reason
    skipped: dict[Sender, str] = field(default_factory=dict)
    groups: dict[Sender, str] = field(default_factory=dict)  # as `Receipt.group`


def student_ids(
    known: list[Enrolment], matcher: Matcher, people: list[Person]
) -> dict[Person, str]:
    """Give each person in a roster an id. One whom the course already knows keeps theirs."""
    ids = {person: folder_name(person.username) for person in people if not person.is_test}
    same: dict[Person, str] = {}
    for row in known:
        if person := matcher.filed_as(row.id):
            if person not in same or row.id == ids.get(person):
                same[person] = row.id
            continue
        with suppress(NoMatch):
            if (person := matcher.by_keys((row.id, row.email, row.lms_user_id))) in ids:
                ids[person] = row.id
    return ids | {person: student for person, student in same.items() if person in ids}


def as_enrolment(person: Person, student: str) -> Enrolment:
    # Students may type the last as their id, and they know their number better than the LMS's.
    number = person.number or person.lms_id
    return Enrolment(student, person.first_name, person.last_name, person.email, number)


class Spelling:
    """Treats ids that differ only in letter case as one student's, as macOS does with folders."""

    def __init__(self, ids: Iterable[str]) -> None:
        self._ids: dict[str, list[str]] = defaultdict(list)
        for student in dict.fromkeys(ids):
            self._ids[student.casefold()].append(student)

    def known(self, student: str) -> str:
        """Return the id as the course spells it."""
        same = self._ids.get(student.casefold(), [student])
        return student if student in same else same[0]

    def clashes(self) -> list[list[str]]:
        return [same for same in self._ids.values() if len(same) > 1]


def remember_assigned(
    gradebook: Gradebook,
    name: str,
    download: Download,
    typed: list[str],
    ids: list[str],
    spelling: Spelling,
) -> Assigned:
    """Add each `SENDER=STUDENT,...` to the earlier ones, and return them all."""
    lms, senders = download.lms, {sender.id for sender in download.attempts}
    for text in typed:
        sender, equals, names = (part.strip() for part in text.rpartition("="))
        if not equals or sender not in senders:
            raise CannotRun(
                f"--assign {text} names no sender in this download. Collect without it to see "
                "each sender's id, then write --assign SENDER=USERNAME."
            )
        students = [spelling.known(each.strip()) for each in names.split(",") if each.strip()]
        for student in students:
            if student not in ids and (ids or student != folder_name(student)):
                raise CannotRun(
                    f"'{student}' is no student's username. Check it, or give a newer --roster."
                )
        lasts = lms.assigned_for_good and len(students) == 1
        save_assigned(gradebook, name, lms.name, sender, students, lasts)
    return load_assigned(gradebook, name, lms.name)


def find_owners(
    download: Download,
    matcher: Matcher | None,
    ids: dict[Person, str],
    assigned: Assigned,
    receipts: dict[str, Receipt],
    spelling: Spelling,
) -> Owners:
    owners, lms = Owners(), download.lms
    earlier = {s: r.sender for s, r in receipts.items() if r.lms == lms.name}
    filed = defaultdict(list)
    for student, sender_id in earlier.items():
        filed[sender_id].append(student)
    for sender in download.attempts:
        group = sender.group
        try:
            if sender.id in assigned:
                students = assigned[sender.id]
            elif matcher:
                people, group = _in_roster(sender, lms, matcher)
                students = [ids[person] for person in people if person in ids]
            elif sender.is_test:
                students = []
            elif student := folder_name(sender.username):
                students = [spelling.known(student)]
            else:
                raise NoMatch("names no student")
        except NoMatch as reason:
            students = filed[sender.id]
            if not students and not sender.is_test:
                owners.unmatched[sender] = str(reason)
                continue
        if students:
            owners.students[sender] = students
            owners.groups[sender] = sender.id if len(students) > 1 else group
        else:
            is_assigned = sender.id in assigned
            owners.skipped[sender] = "assigned to no one" if is_assigned else "a test account"

    claims = Counter(s.casefold() for students in owners.students.values() for s in students)
    for sender, students in list(owners.students.items()):
        for student in [] if sender.id in assigned else students:
            holder = earlier.get(student)
            is_contested = claims[student.casefold()] > 1 or (holder and lms is not PLAIN)
            if is_contested and holder != sender.id:
                owners.students.pop(sender, None)
                owners.unmatched[sender] = f"fits {student}, but so does another sender"
    return owners


def _in_roster(sender: Sender, lms: Lms, matcher: Matcher) -> tuple[list[Person], str]:
    """Return the people whom the sender stands for, and the name of their group if any."""
    if members := matcher.members(sender, lms):
        return members, sender.id if members[1:] else ""
    person = matcher.find(sender, lms)
    if lms.is_group(sender, person):
        return [person], sender.id
    is_named = person.group and squash(sender.name).startswith(squash(person.group))
    return [person], person.group if is_named else sender.group
