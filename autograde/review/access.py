"""Who is asking, and which students they may see."""

from typing import Any, NamedTuple

from nbgrader.api import Gradebook

from ..lms.listed import sections
from ..record.links import Link
from ..record.lms_files import load_rosters
from ..record.students import enrolments
from ..record.who_marked import login_name
from ..support.files import digest
from .refusals import Forbidden
from .rubric import one_line

LONGEST_NAME = 64


class Marker(NamedTuple):
    """A marker is one person at one open page. `link` is None if they used the printed address."""

    page: str
    name: str
    sees_names: bool = False
    link: Link | None = None

    @classmethod
    def of(cls, sent: dict[str, Any], link: Link | None) -> "Marker":
        # Nobody can pass for another's page, and so undo their work.
        page = digest({ascii(sent["page"]): link.token_hash.encode() if link else b""})
        name = link.name if link else one_line(sent["name"])[:LONGEST_NAME] or login_name()
        return cls(page, name, bool(sent["names"]), link)

    @property
    def limited_to(self) -> list[str]:
        return self.link.sections if self.link else []

    def calls(self, student: str) -> str:
        return student if self.sees_names else f"Student {alias(student)}"


class Sections:
    """This gives each student's section, and rereads the rosters only when they change."""

    def __init__(self, gradebook: Gradebook) -> None:
        self._gradebook = gradebook
        self._read_from: object = None
        self._by_student: dict[str, str] = {}

    def by_student(self) -> dict[str, str]:
        stored = load_rosters(self._gradebook), enrolments(self._gradebook)
        if stored != self._read_from:
            self._by_student, self._read_from = sections(self._gradebook), stored
        return self._by_student

    def open_to(self, marker: Marker) -> list[str]:
        return marker.limited_to or sorted(set(self.by_student().values()))

    def students_for(self, marker: Marker, chosen: str) -> frozenset[str] | None:
        """Return the students in the chosen section, or else in the marker's, or None for all."""
        if chosen and marker.limited_to and chosen not in marker.limited_to:
            raise Forbidden("Your link is not for that section.")
        if wanted := [chosen] if chosen else marker.limited_to:
            return frozenset(s for s, section in self.by_student().items() if section in wanted)
        return None


def alias(student: str) -> str:
    """Return a code that stands in for a student's name, and is the same on every visit."""
    return digest({student: b""})[:5].upper()
