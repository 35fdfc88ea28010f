"""Rebuilding a notebook from the instructor's cells and the student's answers and added cells."""

import ast
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace

from ..handout import Cell, Handout, Role, Slot
from .match import Matches, squeeze
from .parse import FoundCell

IMPORT = re.compile(r"^(?:import\s|from\s+\S+\s+import\s)(?:[^\n(]*\([^)]*\))?.*", re.MULTILINE)


@dataclass
class Place:
    """One of the instructor's cells, with what the student put in it and around it."""

    slot: Slot
    versions: list[FoundCell] = field(default_factory=list)
    before: list[FoundCell] = field(default_factory=list)
    content: FoundCell | None = None  # None stands for the instructor's text
    after: list[FoundCell] = field(default_factory=list)


@dataclass(frozen=True)
class Rebuilt:
    handout: Handout
    cells: list[Cell]  # in the instructor's order
    other_order: list[Cell] | None  # what else the student may have meant, if they moved things
    notes: list[str]
    work: list[str]  # the text of everything that the student wrote


def rebuild(handout: Handout, found: list[FoundCell], matches: Matches) -> Rebuilt:
    notes: list[str] = []
    places = _gather(handout, found, matches)
    for place in places:
        settle = _settle_locked if place.slot.is_locked else _settle_editable
        notes += settle(place)
    if any(slot.name and not cell.name for cell, slot in matches.items()):
        notes.append("Restored the grading metadata that an editor had removed.")

    position = {cell: at for at, cell in enumerate(found)}
    as_handed_in = _students_order(places, position)
    if as_handed_in != places:
        notes.append("Cells had been moved; the better of the two orders counts.")
    other = _hoist_late_answers(as_handed_in)
    work = [
        squeeze(cell.source)
        for place in places
        for cell in [*place.before, place.content, *place.after]
        if cell is not None and squeeze(cell.source) != squeeze(place.slot.released)
    ]
    return Rebuilt(handout, _cells(places), None if other == places else _cells(other), notes, work)


def _gather(handout: Handout, found: list[FoundCell], matches: Matches) -> list[Place]:
    """Give each added cell to the instructor's cell that it follows."""
    versions: dict[Slot, list[FoundCell]] = defaultdict(list)
    added: dict[Slot | None, list[FoundCell]] = defaultdict(list)
    last = None
    for cell in found:
        slot = matches.get(cell)
        if slot is None or (slot.is_locked and slot in versions and not _is_intact(cell, slot)):
            withdrawn = slot is None and cell.name and not cell.nbgrader.get("solution")
            if cell.source.strip() and not withdrawn:
                added[last].append(cell)
        else:
            last = last if slot.is_locked and slot in versions else slot
            versions[slot].append(cell)

    places: list[Place] = []
    waiting = added[None]
    for slot in handout.slots:
        place = Place(slot, versions.get(slot, []))
        # A lost cell goes back above added ones, which may need it; a lost test goes below them.
        if place.versions or slot.role == Role.TEST:
            (places[-1].after if places else place.before).extend(waiting)
            waiting = added[slot]
        places.append(place)
    places[-1].after.extend(waiting)
    return places


def _is_intact(cell: FoundCell, slot: Slot) -> bool:
    return cell.source == slot.released or squeeze(cell.source) in (
        squeeze(slot.released),
        squeeze(slot.cell["source"]),
    )


def _settle_locked(place: Place) -> list[str]:
    slot = place.slot
    if not place.versions:
        return [f"Added the instructor's cell {slot.name}, which the notebook lacked."]
    notes = [f"Counted the copied cell {slot.name} once."] if len(place.versions) > 1 else []
    first = place.versions[0]
    if first.cell_type != slot.cell["cell_type"]:
        notes.append(f"Restored the cell type of {slot.name}.")
    if _is_intact(first, slot) or first.is_as_released:  # the instructor may have mended it since
        return notes
    if len(place.versions) > 1:  # the original is among the others, so this copy is the student's
        place.before.append(first)
        return notes
    if slot.cell["cell_type"] == "code":
        imports = [line for line in IMPORT.findall(first.source) if line not in slot.released]
        place.before += [FoundCell(line, "code") for line in map(_import_alone, imports) if line]
    return [*notes, f"Used the instructor's text of {slot.name}, which differed."]


def _import_alone(line: str) -> str:
    try:
        return ast.unparse(ast.parse(line).body[0])
    except (SyntaxError, ValueError):
        return ""


def _settle_editable(place: Place) -> list[str]:
    slot, kind = place.slot, place.slot.cell["cell_type"]
    label = slot.name or "a cell"
    notes = []
    if not place.versions and (slot.name or kind == "code"):
        notes.append(f"Put back {label}, which was missing.")
    if len(place.versions) > 1:
        notes.append(f"Kept what was written in each copy of {label}.")
    written = [v for v in place.versions if v.source.strip() and not _is_intact(v, slot)]
    if slot.is_answer and any(version.cell_type != kind for version in written):
        notes.append(f"Restored the cell type of {label}.")

    if slot.role == Role.WRITTEN:  # a marker sees one cell, so all of the answer goes in it
        if not written and place.after:
            written, place.after = place.after, []
            notes.append(f"Took the answer to {label} from the added cells below it.")
        if written:
            text = "\n\n".join(dict.fromkeys(version.source for version in written))
            images = {name: data for v in written for name, data in v.attachments.items()}
            place.content = FoundCell(text, kind, attachments=images)
    elif written:
        *earlier, place.content = (replace(version, cell_type=kind) for version in written)
        place.before += earlier
    return notes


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
