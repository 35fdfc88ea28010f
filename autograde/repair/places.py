"""Sorting a student's cells into the places of the instructor's, and noting what was repaired."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from ..model.handout import Handout, Role, Slot
from ..support.imports import import_statements
from .match import Matches, squeeze
from .parse import FoundCell


@dataclass
class Place:
    """One of the instructor's cells, with what the student put in it and around it."""

    slot: Slot
    versions: list[FoundCell] = field(default_factory=list)
    before: list[FoundCell] = field(default_factory=list)
    content: FoundCell | None = None  # None stands for the instructor's text
    after: list[FoundCell] = field(default_factory=list)
    overwritten: FoundCell | None = None  # the student's edit of a locked cell of code


def place_cells(
    handout: Handout, found: list[FoundCell], matches: Matches
) -> tuple[list[Place], list[str]]:
    notes: list[str] = []
    places = _gather(handout, found, matches)
    for number, place in enumerate(places, 1):
        label = place.slot.name or f"cell {number}"
        notes += _settle_locked(place) if place.slot.is_locked else _settle_editable(place, label)
    if any(slot.name and not cell.name for cell, slot in matches.items()):
        notes.append("Restored the grading metadata that an editor had removed.")
    for cell, slot in matches.items():
        if cell.name not in ("", slot.name) and cell.name in handout.named:
            notes.append(f"Took the answer to {slot.name} from a pasted copy of {cell.name}.")
    return places, notes


def _gather(handout: Handout, found: list[FoundCell], matches: Matches) -> list[Place]:
    """Give each added cell to the instructor's cell that it follows."""
    versions: dict[Slot, list[FoundCell]] = defaultdict(list)
    added: dict[Slot | None, list[FoundCell]] = defaultdict(list)
    last = None
    for cell in found:
        slot = matches.get(cell)
        if slot is None or (slot.is_locked and slot in versions and not is_intact(cell, slot)):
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


def is_intact(cell: FoundCell, slot: Slot) -> bool:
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
    if is_intact(first, slot) or first.is_as_released:  # the instructor may have corrected it since
        return notes
    if len(place.versions) > 1:  # the original is among the others, so this copy is the student's
        place.before.append(first)
        return notes
    if slot.cell["cell_type"] == "code":
        place.overwritten = replace(first, cell_type="code")
        imports = import_statements(first.source, nested=False)
        given = import_statements(slot.released)
        place.before += [replace(place.overwritten, source=s) for s in imports if s not in given]
    return [*notes, f"Used the instructor's text of {slot.name}, which differed."]


def _settle_editable(place: Place, label: str) -> list[str]:
    slot, kind = place.slot, place.slot.cell["cell_type"]
    notes = []
    if not place.versions and (slot.name or kind == "code"):
        notes.append(f"Put back {label}, which was missing.")
    if len(place.versions) > 1:
        notes.append(f"Kept what was written in each copy of {label}.")
    written = [version for version in place.versions if not slot.is_blank(version.source)]
    if slot.is_answer and any(version.cell_type != kind for version in written):
        notes.append(f"Restored the cell type of {label}.")

    if written and slot.role == Role.WRITTEN:  # a marker sees one cell, so all of it goes there
        place.content = joined(written, kind)
    elif written:
        *earlier, place.content = (replace(version, cell_type=kind) for version in written)
        place.before += earlier
    return notes


def joined(cells: list[FoundCell], kind: str) -> FoundCell:
    text = "\n\n".join(dict.fromkeys(cell.source for cell in cells))
    images = {name: data for cell in cells for name, data in cell.attachments.items()}
    return FoundCell(text, kind, cells[0].position, attachments=images)
