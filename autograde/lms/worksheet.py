"""Comparing Moodle's worksheet with the marks that rsq has written into it before.

Moodle's importer skips a row whose grade changed after the row's "Last modified (grade)". That
protects what a teacher has entered since, so the date always goes back as it came.
"""

from nbgrader.api import Gradebook

from ..record.lms_files import Exported, load_exported, save_exported
from .table import as_number, read_number
from .times import read_time


class Worksheet:
    """The marks that rsq has written into a worksheet, by Moodle's number for each participant."""

    def __init__(self, gradebook: Gradebook, assignment: str) -> None:
        self._gradebook, self._assignment = gradebook, assignment
        self._rows = load_exported(gradebook, assignment)

    def was_changed_in_moodle(self, participant: str, cell: str) -> bool:
        """Say whether somebody has entered this mark in Moodle since rsq first wrote one."""
        row, mark = self._rows.get(participant), as_number(read_number(cell), 2)
        return bool(row and mark and mark not in row.known)

    def is_ours(self, participant: str, cell: str) -> bool:
        return participant in self._rows and not self.was_changed_in_moodle(participant, cell)

    def is_used_up(self, participant: str, modified: str, mark: str) -> bool:
        """Say whether another mark was written under this date, whose upload outdates the row."""
        row = self._rows.get(participant)
        return bool(row and row.modified == modified and row.mark != mark)

    def note(self, participant: str, modified: str, cell: str, mark: str, is_fresh: bool) -> None:
        """Remember that `mark` is written in the place of `cell`."""
        row = self._rows.get(participant) or Exported(modified, mark)
        known = {*row.known, mark, as_number(read_number(cell), 2)} - {""}
        first = row.mark if row.modified == modified and not is_fresh else mark
        self._rows[participant] = Exported(modified, first, sorted(known))

    def save(self) -> None:
        save_exported(self._gradebook, self._assignment, self._rows)


def date_for_importer(modified: str) -> str:
    """Write the same time in figures. The importer takes a date in another language for stale."""
    time = read_time(modified)
    return f"{time:%Y-%m-%d %H:%M}" if time else modified
