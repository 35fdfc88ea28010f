"""Telling a table of this class's students from data that happens to share a name or a number."""

import re
from collections import defaultdict

from ..record.students import Enrolment

WORD = re.compile(r"\w(?:[\w.@+-]*\w)?")
SHORTEST_NUMBER = 4  # any shorter one may number a row


def words_of(text: str) -> frozenset[str]:
    return frozenset(WORD.findall(text.casefold()))


def names_of(student: Enrolment) -> set[frozenset[str]]:
    """Return the words of each name that a student has: id, address, number and full name."""
    has_both = student.first_name and student.last_name
    full = f"{student.first_name} {student.last_name}" if has_both else ""
    names = (student.id, student.email, student.lms_user_id, full)
    usable = (name for name in names if not (name.isdecimal() and len(name) < SHORTEST_NUMBER))
    return set(filter(None, map(words_of, usable)))


def lists_the_class(text: str, students: list[Enrolment]) -> bool:
    """Say whether half the rows name students, or much of the class is named beyond doubt."""
    words = words_of(text)
    named = [(s.id, name) for s in students for name in names_of(s) if name <= words]
    if len({student for student, _ in named}) < 2:
        return False
    by_word = defaultdict(list)
    for student, name in named:
        by_word[max(name, key=len)].append((student, name))
    rows = list(filter(None, map(words_of, text.splitlines())))
    found = [
        [(s, name) for word in row & by_word.keys() for s, name in by_word[word] if name <= row]
        for row in rows
    ]
    anyhow = {student for row in found for student, _ in row}
    surely = {student for row in found for student, name in row if _is_distinct(name)}
    part = len(students) / 4
    is_table = 2 * sum(map(bool, found)) >= len(rows) > 1
    return len(surely) >= max(3, part) or (
        is_table and (len(surely) >= 2 or len(anyhow) >= max(2, part))
    )


def _is_distinct(name: frozenset[str]) -> bool:
    """One plain word or number, such as ann or 20270001, may be in anybody's data."""
    return len(name) > 1 or not (min(name).isalpha() or min(name).isdecimal())
