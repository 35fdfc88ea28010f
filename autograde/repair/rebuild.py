"""Rebuilding a notebook from the instructor's cells and the student's answers and added cells."""

from dataclasses import dataclass, replace

from ..model.handout import Cell, Handout, Role, Slot
from ..model.witness import Witness
from .match import Matches, squeeze
from .parse import FoundCell
from .places import Place, place_cells
from .written import find_written_answers

Piece = Place | FoundCell  # one of the instructor's cells, or one that the student added


@dataclass(frozen=True)
class Rebuilt:
    handout: Handout
    cells: list[Cell]  # in the instructor's order
    other_orders: list[list[Cell]]  # what else the student may have meant
    notes: list[str]
    work: list[str]  # the text of everything that the student wrote
    witness: Witness


def rebuild(handout: Handout, found: list[FoundCell], matches: Matches) -> Rebuilt:
    places, notes = place_cells(handout, found, matches)
    notes += find_written_answers(places)
    pieces = _pieces(places)
    as_handed_in = _students_order(pieces)
    if _slots(as_handed_in) != _slots(pieces):
        notes.append("Cells had been moved; the better of the two orders counts.")
    readings = [
        _pieces(_keep_edits(_hoist_late_answers(places))),
        [_left_out(piece) for piece in as_handed_in],
    ]
    distinct = {_code(reading): reading for reading in readings}
    distinct.pop(_code(pieces), None)
    work = [
        squeeze(cell.source)
        for place in places
        for cell in [*place.before, place.overwritten, place.content, *place.after]
        if cell is not None and squeeze(cell.source) != squeeze(place.slot.released)
    ]
    others = list(map(_cells, distinct.values()))
    return Rebuilt(handout, _cells(pieces), others, notes, work, _witness(found))


def _witness(found: list[FoundCell]) -> Witness:
    """Of two cells with the same text, the one that was run later counts."""
    runs = [(cell.source, cell.saved_run) for cell in found if cell.saved_run]
    return Witness(
        dict(sorted(runs, key=lambda run: run[1].count)), found[0].python if runs else ""
    )


def _pieces(places: list[Place]) -> list[Piece]:
    pieces: list[Piece] = []
    for place in places:
        pieces += [*place.before, place, *place.after]
    return pieces


def _slots(pieces: list[Piece]) -> list[Slot]:
    return [piece.slot for piece in pieces if isinstance(piece, Place)]


def _code(pieces: list[Piece]) -> tuple[Slot | str, ...]:
    """Reduce a reading to its code, so that two readings that would run alike are equal."""
    code: list[Slot | str] = []
    for piece in pieces:
        cell = piece if isinstance(piece, FoundCell) else piece.content
        if cell is not None and cell.cell_type == "code":
            code.append(cell.source)
        elif isinstance(piece, Place) and piece.slot.cell["cell_type"] == "code":
            code.append(piece.slot)
    return tuple(code)


def _students_order(pieces: list[Piece]) -> list[Piece]:
    """Order the cells as the student did. A lost cell keeps the instructor's cell before it."""
    ranks = [-1]
    for piece in pieces:
        if isinstance(piece, FoundCell):
            ranks.append(piece.position)
        elif piece.content and piece.slot.role != Role.WRITTEN:
            ranks.append(piece.content.position)
        else:
            ranks.append(piece.versions[-1].position if piece.versions else ranks[-1])
    return [pieces[at] for at in sorted(range(len(pieces)), key=ranks[1:].__getitem__)]


def _left_out(piece: Piece) -> Piece:
    """Code that the student deleted or emptied may, once put back, overwrite their own."""
    if isinstance(piece, FoundCell) or piece.slot.role not in (Role.ANSWER, Role.PLAIN):
        return piece
    kept = [cell for cell in piece.versions if cell.cell_type == "code" and cell.source.strip()]
    if kept or piece.content or piece.slot.cell["cell_type"] != "code" or not piece.slot.released:
        return piece
    return replace(piece, content=FoundCell("", "code", -1))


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


def _cells(pieces: list[Piece]) -> list[Cell]:
    cells = [_own_cell(p) if isinstance(p, Place) else _added_cell(p) for p in pieces]
    for number, cell in enumerate(cells):
        cell.setdefault("id", f"rsq-{number}")
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return cells


def _own_cell(place: Place) -> Cell:
    cell = {**place.slot.cell, "metadata": dict(place.slot.cell["metadata"])}
    if place.content is not None:
        cell["source"] = place.content.source
        if place.content.attachments and cell["cell_type"] == "markdown":
            cell["attachments"] = {**cell.get("attachments", {}), **place.content.attachments}
    return cell


def _added_cell(found: FoundCell) -> Cell:
    kind = found.cell_type if found.cell_type in ("code", "markdown") else "raw"
    cell: Cell = {"cell_type": kind, "source": found.source, "metadata": {"rsq": {"added": True}}}
    if found.attachments and kind == "markdown":
        cell["attachments"] = found.attachments
    return cell
