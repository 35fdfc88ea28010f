"""No LMS: a file or folder named after each student, and any table with their usernames."""

import re
from collections.abc import Sequence, Set
from contextlib import suppress
from functools import cache

from nbgrader.utils import parse_utc

from ...model.assignment import Assignment
from ...support.files import TIMESTAMP, digest
from ...support.limits import MB
from ..archive import DownloadedFile
from ..names import split_name
from ..table import Record
from .base import Label, Lms, Person, Sender

WORK = re.compile(r"(.*)\.(?:ipynb(?:\.json|\.txt)?|zip)", re.IGNORECASE)
COPY_MARKS = r"^copy[ _]of[ _]| ?\(\d+\)$|-copy\d+$|^untitled\d*$"
USERNAME = ("username", "login", "netid", "user", "userid", "id", "student", "studentid")
EMAIL = ("email", "emailaddress")


class Plain(Lms):
    name = "no LMS"

    def labels(
        self, entries: list[DownloadedFile], assignment: Assignment, people: Sequence[Person]
    ) -> list[Label]:
        titles = {assignment.name, *(handout.name for handout in assignment.handouts)}
        title = "|".join(map(re.escape, sorted(titles, key=len, reverse=True)))
        noise = re.compile(rf"{COPY_MARKS}|(?<![^\W_])(?:{title})(?![^\W_])", re.IGNORECASE)

        @cache
        def is_other_work(folder: str) -> bool:
            return assignment.course.source(folder.removesuffix(".attempts")).is_dir()

        labels = []
        for entry in entries:
            top, _, rest = entry.name.partition("/")
            inner, _, file = rest.partition("/")
            if not rest:
                if found := WORK.fullmatch(top):
                    labels.append(Label(entry, _sender(noise.sub("", found[1]), entry), top))
                continue
            sender = _sender(noise.sub("", top), entry)
            if file and inner == assignment.name:  # nbgrader's own layout
                time = _time_in(entry) if file == TIMESTAMP else ""
                labels.append(Label(entry, sender, file, time=time))
            elif not (file and is_other_work(inner)):
                labels.append(Label(entry, sender, rest))
        return labels

    def owns(self, headings: Set[str]) -> bool:
        return bool(headings & {*USERNAME, *EMAIL})

    def person(self, row: Record) -> Person | None:
        email = row.first_of(*EMAIL)
        if not (username := row.first_of(*USERNAME) or email):
            return None
        if "/" in username:  # as in Teilnehmer/in5, from a Moodle worksheet that was rearranged
            raise ValueError(f"'{username}' is no username")
        first, last = split_name(row.first_of("name", "fullname"))
        return Person(
            username,
            row.first_of("firstname", "givenname") or first,
            row.first_of("lastname", "surname", "familyname") or last,
            email,
            row.first_of("studentid", "studentnumber", "idnumber", "lmsuserid"),
        )


def _sender(text: str, entry: DownloadedFile) -> Sender:
    if who := text.strip(" _-."):
        return Sender(who, who, (who,), who)
    # The next file called hw.ipynb may be someone else's, so the content has to tell them apart.
    content = entry.read() if entry.size < 200 * MB else b""
    return Sender(digest({entry.name: content})[:8])


def _time_in(entry: DownloadedFile) -> str:
    text = entry.read_text().strip() if entry.size < 100 else ""
    with suppress(ValueError, OverflowError):
        return f"{parse_utc(text)} UTC"
    return text
