"""Finding the course's students in the rosters that it remembers."""

from collections.abc import Iterator
from dataclasses import replace

from nbgrader.api import Gradebook

from ..record.lms_files import load_exported, load_rosters, save_exported, save_roster
from ..record.students import enrolments
from .matching import Matcher
from .owners import student_ids
from .roster import Roster, remembered_rosters
from .systems.base import Person


def sections(gradebook: Gradebook) -> dict[str, str]:
    """Return each student's section, from the last roster that gives them one."""
    return {
        student: section
        for roster, student, _, row in _rows(gradebook)
        if (section := roster.section_in(row))
    }


def listings(gradebook: Gradebook, student: str) -> list[tuple[Roster, Person]]:
    return [(roster, person) for roster, each, person, _ in _rows(gradebook) if each == student]


def unlist(gradebook: Gradebook, student: str) -> None:
    """Take the student out of every remembered roster, with the marks that were exported."""
    stored = load_rosters(gradebook)
    for roster, person in listings(gradebook, student):
        name, table = roster.assignment, roster.table
        rows = zip(roster.english.records(), table.rows, strict=True)
        kept = [row for record, row in rows if roster.lms.person(record) != person]
        save_roster(gradebook, name, replace(stored[name], table=vars(table) | {"rows": kept}))
        exported = load_exported(gradebook, name)
        exported.pop(person.lms_id, None)
        save_exported(gradebook, name, exported)


def _rows(gradebook: Gradebook) -> Iterator[tuple[Roster, str, Person, list[str]]]:
    known = enrolments(gradebook)
    for roster in remembered_rosters(gradebook).values():
        people = [person for person, _ in roster.rows]
        ids = student_ids(known, Matcher(roster.lms, people), people)
        yield from ((roster, ids[p], p, row) for p, row in roster.rows if p in ids)
