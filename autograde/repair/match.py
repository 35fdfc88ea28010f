"""Telling which of the instructor's cells each of a student's cells is."""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import groupby

from rapidfuzz.fuzz import ratio

from ..model.handout import Handout, Role, Slot
from .parse import FoundCell

Matches = dict[FoundCell, Slot]  # copies of a cell share a slot; added cells have none

ALIKE = 70  # per cent; an edited cell is at least this much like the original
COMPARED = 2_000  # characters


def squeeze(text: str) -> str:
    return " ".join(text.split())


def match_cells(handout: Handout, cells: list[FoundCell]) -> Matches:
    """Match cells by the best evidence that an editor left: metadata, ids, text, then position."""
    matches = {cell: handout.named[cell.name] for cell in cells if cell.name in handout.named}
    # Two notebooks' ids may collide, so a plain cell's id counts only if its type agrees too.
    _match_equal(
        handout, cells, matches, _slot_id, lambda c: c.cell_id and (c.cell_id, c.cell_type)
    )
    _match_unique_text(handout, cells, matches)
    _move_pasted_answers(handout, cells, matches)
    for slots, between in _gaps(handout, cells, matches):
        _match_in_gap(slots, between, matches)
    return matches


def resemblance(handout: Handout, cells: list[FoundCell], matches: Matches) -> float:
    """Measure the share of the instructor's text, or else of the tests, that the notebook has.

    Ids alone do not tell assignments apart, since many courses call their cells q1, q2 and so on.
    So answers count only in a notebook that has no other text.
    """
    seen = {
        slot for cell, slot in matches.items() if slot.is_answer or _likeness(cell, slot) >= ALIKE
    }
    given = [slot for slot in handout.slots if not slot.is_answer] or handout.slots
    kinds = [given, [slot for slot in given if slot.role == Role.TEST]]
    text = [cell for cell in cells if cell.name or cell.cell_type != "code"]
    if any(cell.name for cell in text) and all(matches.get(cell) in seen for cell in text):
        kinds.append([slot for slot in handout.slots if slot.is_answer])
    return max((len(seen.intersection(kind)) / len(kind) for kind in kinds if kind), default=0)


def evidence(matches: Matches) -> float:
    """Measure how much of the notebook a handout accounts for, as two may be near twins."""
    return sum(
        100 if slot.is_answer and cell.name else _likeness(cell, slot)
        for cell, slot in matches.items()
    )


def _slot_id(slot: Slot) -> object:
    return slot.cell.get("id"), slot.cell["cell_type"]


def _likeness(cell: FoundCell, slot: Slot) -> float:
    if cell.source in (slot.released, slot.cell["source"]):
        return 100
    return ratio(squeeze(cell.source[:COMPARED]), squeeze(slot.released[:COMPARED]))


def _match_equal(
    handout: Handout,
    cells: list[FoundCell],
    matches: Matches,
    of_slot: Callable[[Slot], object],
    of_cell: Callable[[FoundCell], object],
) -> None:
    taken = set(matches.values())
    free = {of_slot(slot): slot for slot in handout.slots if slot not in taken}
    for cell in cells:
        if free and cell not in matches and (slot := free.pop(of_cell(cell), None)):
            matches[cell] = slot


def _match_unique_text(handout: Handout, cells: list[FoundCell], matches: Matches) -> None:
    """Stubs are left to their position: an untouched one may stand beside the real answer."""
    if len(set(matches.values())) == len(handout.slots):
        return
    uses = Counter(squeeze(slot.released) for slot in handout.slots)

    def text_of(slot: Slot) -> str | None:
        text = squeeze(slot.released)
        return text if text and uses[text] == 1 and not slot.is_answer else None

    _match_equal(handout, cells, matches, text_of, lambda cell: squeeze(cell.source))


def _move_pasted_answers(handout: Handout, cells: list[FoundCell], matches: Matches) -> None:
    """A copy of one answer's cell that stands where another answer is wanting is that answer."""
    versions = defaultdict(list)
    for cell, slot in matches.items():
        versions[slot].append(cell)
    if not any(slot.is_answer and len(found) > 1 for slot, found in versions.items()):
        return
    next_place = 0  # in the handout
    for cell in (cell for cell in cells if cell in matches):
        slot = matches[cell]
        if not (slot.is_answer and len(versions[slot]) > 1):
            if cell is versions[slot][0]:
                next_place = handout.slots.index(slot) + (0 if slot.is_answer else 1)
            continue
        wanted = next((each for each in handout.slots[next_place:] if each.is_answer), slot)
        is_wanting = all(wanted.is_blank(each.source) for each in versions[wanted])
        earlier = [each.source for each in versions[slot] if each.position < cell.position]
        is_above = handout.slots.index(wanted) < handout.slots.index(slot)
        is_new = (earlier or is_above) and cell.source not in earlier
        if wanted is not slot and is_wanting and is_new and not slot.is_blank(cell.source):
            matches[cell] = wanted
            versions[slot].remove(cell)


def _gaps(
    handout: Handout, cells: list[FoundCell], matches: Matches
) -> list[tuple[list[Slot], list[FoundCell]]]:
    """Pair each run of unmatched slots with the unmatched cells that follow the same neighbour."""
    following: dict[Slot | None, list[FoundCell]] = defaultdict(list)
    neighbour = None
    for cell in cells:
        neighbour = matches.get(cell, neighbour)
        if cell not in matches and not cell.name:
            following[neighbour].append(cell)
    gaps = []
    neighbour = None
    for is_matched, run in groupby(handout.slots, set(matches.values()).__contains__):
        slots = list(run)
        if is_matched:
            neighbour = slots[-1]
        else:
            gaps.append((slots, following[neighbour]))
    return gaps


def _match_in_gap(slots: list[Slot], cells: list[FoundCell], matches: Matches) -> None:
    """Pair off the most alike, which splits the gap in two. What is left goes by position."""
    if not slots or not cells:
        return
    pairs = [
        (_likeness(cell, slot), -s, -c)
        for s, slot in enumerate(slots)
        for c, cell in enumerate(cells)
        if not slot.is_answer and cell.cell_type == slot.cell["cell_type"]
    ]
    likeness, s, c = max(pairs, default=(0, 0, 0))
    # Code that merely resembles a read-only cell may be the student's own, so it must be kept.
    if likeness >= ALIKE and (likeness == 100 or slots[-s].role == Role.PLAIN):
        matches[cells[-c]] = slots[-s]
    if likeness >= ALIKE:
        _match_in_gap(slots[:-s], cells[:-c], matches)
        _match_in_gap(slots[1 - s :], cells[1 - c :], matches)
        return
    remaining = iter(cells)
    for slot in (slot for slot in slots if slot.is_answer):
        fitting = (
            c for c in remaining if c.cell_type == slot.cell["cell_type"] and c.source.strip()
        )
        if cell := next(fitting, None):
            matches[cell] = slot
