"""Moodle: `<name>_<participant>_assignsubmission_file/<file>`, the worksheet and the gradebook."""

import re
from collections.abc import Set

from ...assignment import Assignment
from ..archive import Entry
from ..names import spellings, split_name, squash
from ..table import Record, Table, plain_heading, read_number
from .base import Column, Label, Lms, Person, Sender

ENTRY = re.compile(
    r"(?P<start>(?:[^/]*_)?(?P<name>[^/_]+)_(?P<id>\d+)_assignsubmission_(?P<kind>[a-z]+)(?:_?/|_))"
    r"(?P<file>.+)"
)
PARTICIPANT = re.compile(r"(\D+?) ?(\d+)")
MARKS = re.compile(r"(?:[^:]+: )?(.+) \(Real\)", re.IGNORECASE)
WORKSHEET = {"identifier", "grade", "lastmodifiedgrade"}


class Moodle(Lms):
    name = "Moodle"
    headings = (
        *("Identifier", "Full name", "First name", "Last name", "Surname", "Username"),
        *("ID number", "Email address", "Status", "Grade", "Maximum Grade"),
        *("Grade can be changed", "Last modified (submission)", "Last modified (grade)"),
        "Last downloaded from this course",
    )
    import_at = "Upload grading worksheet (for a gradebook export: Grades, Import)"
    roster_has_senders_id = True
    no_time = "Collect again with a new grading worksheet as --roster."

    def labels(self, entries: list[Entry], assignment: Assignment) -> list[Label]:
        return [
            Label(
                entry,
                Sender(found["id"], found["name"], (), f"{found['name']}_{found['id']}"),
                found["file"],
                reply_to=found["start"],
            )
            for entry in entries
            if (found := ENTRY.fullmatch(entry.name))
        ]

    def owns(self, headings: Set[str]) -> bool:
        gradebook = {"firstname", "emailaddress", "idnumber"}
        return headings >= WORKSHEET or headings >= gradebook

    def person(self, row: Record) -> Person | None:
        email, number = row.first_of("emailaddress"), row.first_of("idnumber")
        username = row.first_of("username") or email or number
        if "identifier" not in row:
            names = row["firstname"], row.first_of("lastname", "surname")
            return Person(username, *names, email, number) if username else None
        if not (found := PARTICIPANT.fullmatch(row["identifier"])):
            return None
        name = row.first_of("fullname")
        return Person(
            username or f"{name or found[1]}_{found[2]}",
            *split_name(name),
            email,
            number,
            lms_id=found[2],
            time=row.first_of("lastmodifiedsubmission").strip("-"),
            late=row.first_of("status").lower().endswith(" late"),
        )

    def confirms(self, sender: Sender, person: Person) -> bool:
        # A group's folder has a group's number, which may also be some participant's.
        name = squash(sender.name)
        return name == "participant" or any(each in name for each in spellings(person.name))

    def is_for_one_assignment(self, table: Table) -> bool:
        return "Identifier" in table.header

    def columns(self, table: Table) -> list[Column]:
        if self.is_for_one_assignment(table):
            most = (read_number(row.first_of("maximumgrade")) for row in table.records())
            scale = "scale" in map(plain_heading, table.header)
            refusal = "it is marked on a scale" if scale else ""
            points = next(filter(None, most), None)
            return [Column(table.header.index("Grade"), "Grade", points, refusal=refusal)]
        return [
            Column(index, found[1], None)
            for index, heading in enumerate(table.header)
            if (found := MARKS.fullmatch(heading)) and not found[1].lower().endswith(" total")
        ]
