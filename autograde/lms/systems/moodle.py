"""Moodle: `<name>_<participant>_assignsubmission_file/<file>`, the worksheet and the gradebook."""

import re
from collections.abc import Sequence, Set
from dataclasses import replace

from ...model.assignment import Assignment
from ..archive import DownloadedFile
from ..names import spellings, split_name, squash
from ..table import Record, Table, plain_heading, read_number
from .base import Column, Label, Lms, Person, RosterStatus, Sender
from .moodle_languages import BETWEEN_PARTS, NO, PARTICIPANT, english_header

ENTRY = re.compile(
    r"(?P<start>(?:(?:[^/]*_)?(?P<name>[^/_]+)_(?P<id>\d+)|(?P<ungrouped>[^/_]+))"
    r"_assignsubmission_[a-z]+(?:_?/|_))(?P<file>.+)"
)
MARKS = re.compile(r"(?:[^:]+: )?(.+) \(Real\)", re.IGNORECASE)
WORKSHEET = {"identifier", "grade", "lastmodifiedgrade"}
GRADEBOOK = {"firstname", "emailaddress", "idnumber"}
DRAFT = re.compile(r"(?i)^draft|[)）]$")  # every language explains the word in brackets


class Moodle(Lms):
    name = "Moodle"
    headings = (
        *("Identifier", "Full name", "First name", "Last name", "Surname", "Username"),
        *("ID number", "Email address", "Status", "Grade", "Maximum Grade"),
        *("Grade can be changed", "Last modified (submission)", "Last modified (grade)"),
        "Last downloaded from this course",
    )
    import_at = "Upload grading worksheet (for a gradebook export: Grades, Import)"
    upload_advice = (
        "Moodle skips a student whose grade or feedback changed there after the roster was "
        "downloaded. If its preview leaves anyone out, export again with a new one as --roster."
    )
    roster_has_senders_id = True
    no_time = "Collect again with a new grading worksheet as --roster."

    def labels(
        self, entries: list[DownloadedFile], assignment: Assignment, people: Sequence[Person]
    ) -> list[Label]:
        labels = []
        for entry in entries:
            if found := ENTRY.fullmatch(entry.name):
                name, number = found["name"] or found["ungrouped"], found["id"]
                sender = Sender(number or name, name, (), f"{name}_{number}" if number else name)
                reply_to = found["start"] if number else ""  # the default group takes no feedback
                labels.append(Label(entry, sender, found["file"], reply_to=reply_to))
        return labels

    def owns(self, headings: Set[str]) -> bool:
        return headings >= WORKSHEET or headings >= GRADEBOOK

    def in_english(self, table: Table) -> Table | None:
        if self.owns(set(map(plain_heading, table.header))):
            return None
        header = english_header(table)
        return replace(table, header=header) if header else None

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
            alias=found[1],
            group=row.first_of("group"),
            handed_in=_handed_in(row),
        )

    def confirms(self, sender: Sender, person: Person) -> bool:
        # A group's folder has a group's number, which may also be some participant's.
        name = squash(sender.name)
        is_blind = name in ("participant", squash(person.alias)) or not person.name
        return is_blind or any(each in name for each in spellings(person.name))

    def is_for_one_assignment(self, table: Table) -> bool:
        return "Identifier" in table.header

    def date_column(self, table: Table) -> int | None:
        is_worksheet = self.is_for_one_assignment(table)
        return table.header.index("Last modified (grade)") if is_worksheet else None

    def obstacle(self, row: Record, cell: str, mark: float) -> str:
        if row.first_of("gradecanbechanged").casefold() in NO:
            return "locked in Moodle"
        most = read_number(row.first_of("maximumgrade"))
        return f"outside Moodle's range, 0 to {most:g}" if most and not 0 <= mark <= most else ""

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


def _handed_in(row: Record) -> RosterStatus:
    """Read a row's status, which is a state followed by such parts as '2 days late'."""
    state, *parts = (part.strip() for part in BETWEEN_PARTS.split(row.first_of("status")))
    time = row.first_of("lastmodifiedsubmission").strip("-")
    extension = next((part for part in parts if re.search(r"\d{4}", part)), "")
    lengths = [part for part in parts if re.search(r"\d", part) and part != extension]
    return RosterStatus(
        time,
        extension or row.first_of("duedate").strip("-"),  # an extension outranks an override
        is_late=bool(time and lengths) or "late" in row.first_of("status").lower().split(),
        is_draft=bool(DRAFT.search(state)),
    )
