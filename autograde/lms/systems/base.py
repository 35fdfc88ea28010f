"""What every LMS's module tells the rest of rsq."""

from abc import ABC, abstractmethod
from collections.abc import Sequence, Set
from dataclasses import dataclass

from ...model.assignment import Assignment
from ..archive import DownloadedFile
from ..table import Record, Table


@dataclass(frozen=True)
class Sender:
    """Whoever handed a file in, as far as the download says."""

    id: str
    name: str = ""
    keys: tuple[str, ...] = ()  # usernames, emails or student numbers
    username: str = ""  # to file the work under, if there is no roster
    is_test: bool = False
    group: str = ""  # the group, if the download lists each member as a sender


@dataclass(frozen=True)
class Label:
    """What an entry's name says. Entries with one sender and `attempt` were handed in together."""

    entry: DownloadedFile
    sender: Sender | None = None  # None for the LMS's own index or receipt
    file: str = ""  # its path as the student knew it
    attempt: str = ""
    time: str = ""
    serial: int = 0
    late: bool = False
    reply_to: str = ""


@dataclass(frozen=True)
class RosterStatus:
    """What a roster that belongs to one assignment says of a student's work, in its own words."""

    time: str = ""
    due: str = ""  # the student's own due date, perhaps inside a sentence
    is_late: bool = False
    is_draft: bool = False


@dataclass(frozen=True)
class Person:
    """A student in a roster."""

    username: str
    first_name: str = ""
    last_name: str = ""
    email: str = ""
    number: str = ""  # the institution's id
    lms_id: str = ""
    alias: str = ""  # what the download calls them when marking is blind
    group: str = ""
    handed_in: RosterStatus = RosterStatus()
    is_test: bool = False

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


@dataclass(frozen=True)
class Column:
    """A roster's column of marks."""

    index: int
    title: str
    points: float | None
    id: str = ""
    refusal: str = ""  # why points cannot go into it


class Lms(ABC):
    name: str  # stored in receipts, so it must not change
    headings: tuple[str, ...] = ()  # the headings that its import needs, as it spells them
    separators = ","  # the separators that its import reads
    quotes_all = False
    import_at = ""  # where marks are uploaded; empty if it imports none
    upload_advice = ""
    while_anonymous = ""  # why it takes no mark for anonymous work, and what to do
    on_penalties = ""  # what to check when a mark has had a late penalty
    roster_has_senders_id = False
    assigned_for_good = False  # a sender's id outlasts the assignment, but no roster has it
    keys_are_usernames = True  # otherwise only a roster with student numbers has them
    no_time = ""  # what to do, if work without a time may have been late

    @abstractmethod
    def labels(
        self, entries: list[DownloadedFile], assignment: Assignment, people: Sequence[Person]
    ) -> list[Label]:
        """Label those entries that are named in this LMS's way."""

    @abstractmethod
    def owns(self, headings: Set[str]) -> bool:
        """Say whether a row with these plain headings starts one of this LMS's rosters."""

    @abstractmethod
    def person(self, row: Record) -> Person | None:
        """Read the row's student, if it has one. Raise ValueError if the row is damaged."""

    def in_english(self, table: Table) -> Table | None:
        """Put English headings on a table of this LMS's that is in another language.

        Return None for any other table. The methods below are given the English form.
        """
        return None

    def columns(self, table: Table) -> list[Column]:
        return []

    def preamble(self, table: Table) -> list[list[str]]:
        """Return the rows that the import expects between the header and the students."""
        return []

    def is_for_one_assignment(self, table: Table) -> bool:
        return False

    def identity_columns(self, table: Table) -> list[int]:
        """List the columns that an upload needs, whichever marks it holds."""
        return [index for index, heading in enumerate(table.header) if heading in self.headings]

    def date_column(self, table: Table) -> int | None:
        """Return the column by which the import tells that a row is out of date, if any."""
        return None

    def obstacle(self, row: Record, cell: str, mark: float) -> str:
        """Say why the import would skip `mark` in the place of `cell`, or return nothing."""
        return ""

    def is_anonymous(self, sender: str) -> bool:
        """Say whether a sender of this name shows that marks cannot be imported yet."""
        return False

    def confirms(self, sender: Sender, person: Person) -> bool:
        """Say whether a sender and a person who have the same id are the same student."""
        return True

    def is_group(self, sender: Sender, person: Person) -> bool:
        """Say whether a sender who has this person's id is a group that they belong to."""
        return False
