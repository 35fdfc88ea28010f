"""Finding the column of a roster that an assignment's marks go into."""

from dataclasses import astuple, replace

from nbgrader.api import Gradebook

from ..record.lms_files import ChosenColumn, load_columns, save_column
from ..support.errors import CannotRun
from .names import squash
from .roster import Roster
from .systems.base import Column


def choose_column(
    gradebook: Gradebook, name: str, roster: Roster, typed: str | None, out_of: float | None
) -> Column:
    """Find the column for the assignment's marks, and remember the choice."""
    header, columns = roster.table.header, roster.lms.columns(roster.english)
    chosen = load_columns(gradebook)
    heading, points = astuple(chosen[name]) if name in chosen else (None, None)
    if typed:
        fits = [
            c for c in columns if squash(typed) in map(squash, (header[c.index], c.title, c.id))
        ]
    else:
        fits = [c for c in columns if header[c.index] == heading]
        fits = fits or [c for c in columns if squash(c.title) == squash(name)]
        # Another week's roster may have only that week's column.
        is_free = not any(header[c.index] == t.heading for c in columns for t in chosen.values())
        is_own = roster.lms.is_for_one_assignment(roster.english)
        if not fits and len(columns) == 1 and roster.assignment == name and (is_free or is_own):
            fits = columns
    if len(fits) != 1:
        listed = "".join(f"\n  {header[c.index]}" for c in fits or columns) or " none."
        raise CannotRun(
            f"Which column of {roster.file} is {name}? Name it with --column, give a newer "
            f"--roster, or use --plain. The candidates:{listed}"
        )
    column = fits[0]
    if column.refusal:
        raise CannotRun(f"'{column.title}' takes no points: {column.refusal}. Fix it in the LMS.")
    points = out_of or column.points or (points if heading == header[column.index] else None)
    if not points or not 0 < points < float("inf"):
        raise CannotRun(
            f"{roster.file} gives no points for '{column.title}'. Add them: --out-of POINTS"
        )
    save_column(gradebook, name, ChosenColumn(header[column.index], points))
    title = (
        header[column.index] if roster.lms.is_for_one_assignment(roster.english) else column.title
    )
    return replace(column, points=points, title=title)
