"""Rebuilding a notebook from the instructor's cells and the student's answers and added cells."""

from dataclasses import dataclass, replace

from ..handout import Cell, Handout, Role
from .match import Matches, squeeze
from .parse import FoundCell
from .places import Place, place_cells


@dataclass(frozen=True)
class Rebuilt:
    handout: Handout
    cells: list[Cell]  # in the instructor's order
    other_order: list[Cell] | None  # what else the student may have meant, if they moved things
    notes: list[str]
    work: list[str]  # the text of everything that the student wrote


def rebuild(handout: Handout, found: list[FoundCell], matches: Matches) -> Rebuilt:
    places, notes = place_cells(handout, found, matches)
    position = {cell: at for at, cell in enumerate(found)}
    as_handed_in = _students_order(places, position)
    if as_handed_in != places:
        notes.append("Cells had been moved; the better of the two orders counts.")
    other = _keep_edits(_hoist_late_answers(as_handed_in))
    work = [
        squeeze(cell.source)
        for place in places
        for cell in [*place.before, place.overwritten, place.content, *place.after]
        if cell is not None and squeeze(cell.source) != squeeze(place.slot.released)
    ]
    return Rebuilt(handout, _cells(places), None if other == places else _cells(other), notes, work)


def _students_order(places: list[Place], position: dict[FoundCell, int]) -> list[Place]:
    """As handed in. A lost cell follows the one that it follows in the instructor's notebook."""
    rank = {}
    at = -1
    for place in places:
        at = position[place.versions[-1]] if place.versions else at
        rank[place.slot] = at
    return sorted(places, key=lambda place: rank[place.slot])


def _hoist_late_answers(places: list[Place]) -> list[Place]:
    """Where a stub is untouched and code was added below its tests, try that code in its place."""
    places = list(places)
    stub = None
    for at, place in enumerate(places):
        if place.slot.role == Role.ANSWER and place.content is None:
            stub = at
        elif place.slot.role != Role.TEST:
            stub = None
        elif stub is not None and any(cell.cell_type == "code" for cell in place.after):
            places[stub] = replace(places[stub], after=[*places[stub].after, *place.after])
            places[at] = replace(place, after=[])
    return places


def _keep_edits(places: list[Place]) -> list[Place]:
    """An answer may have been typed into a locked cell, so try that above the instructor's."""
    return [
        replace(place, before=[*place.before, place.overwritten]) if place.overwritten else place
        for place in places
    ]


def _cells(places: list[Place]) -> list[Cell]:
    cells: list[Cell] = []
    for place in places:
        cells += map(_added_cell, place.before)
        cell = {**place.slot.cell, "metadata": dict(place.slot.cell["metadata"])}
        if place.content is not None:
            cell["source"] = place.content.source
            if place.content.attachments and cell["cell_type"] == "markdown":
                cell["attachments"] = {**cell.get("attachments", {}), **place.content.attachments}
        cells.append(cell)
        cells += map(_added_cell, place.after)
    for number, cell in enumerate(cells):
        cell.setdefault("id", f"rsq-{number}")
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return cells


def _added_cell(found: FoundCell) -> Cell:
    kind = found.cell_type if found.cell_type in ("code", "markdown") else "raw"
    cell: Cell = {"cell_type": kind, "source": found.source, "metadata": {"rsq": {"added": True}}}
    if found.attachments and kind == "markdown":
        cell["attachments"] = found.attachments
    return cell
