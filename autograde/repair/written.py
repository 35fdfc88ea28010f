"""Finding a written answer that is not in its own cell, so that a marker gets to see it."""

from dataclasses import replace
from itertools import takewhile
from textwrap import indent

from ..model.handout import Role
from .match import squeeze
from .parse import FoundCell
from .places import Place, is_intact, joined


def find_written_answers(places: list[Place]) -> list[str]:
    """Where a written answer's cell is untouched, look for the answer in the cells around it."""
    notes = []
    for at, place in enumerate(places):
        if place.slot.role != Role.WRITTEN or place.content is not None:
            continue
        kind, above = place.slot.cell["cell_type"], places[at - 1]
        if found := _take_added([place, *takewhile(_is_passed_over, places[at + 1 :])], kind):
            notes.append(f"Took the answer to {place.slot.name} from the added cells below it.")
        elif at and above.slot.role != Role.WRITTEN:
            found = _take_added([above], kind) or _added_to_prompt(above)
            notes += [f"Took the answer to {place.slot.name} from above it."] if found else []
        place.content = joined(found, kind) if found else None
    return notes


def _is_passed_over(place: Place) -> bool:
    """Say whether this is a self-check, or a cell that the student's notebook did not have."""
    is_check = place.slot.is_locked and place.slot.cell["cell_type"] == "code"
    return is_check or not (place.versions or place.slot.is_answer)


def _take_added(near: list[Place], kind: str) -> list[FoundCell]:
    """Take the text that was added after these places or, failing that, the code."""
    added = [cell for each in near for cell in each.after]
    if text := [cell for cell in added if cell.cell_type != "code"]:
        for each in near:
            each.after = [cell for cell in each.after if cell.cell_type == "code"]
        return text
    if kind == "code" and near[0].after:
        code, near[0].after = near[0].after, []
        return code
    # It is quoted, and stays where it is too, as later cells may need it.
    return [
        replace(c, source=indent(c.source, "# ") if kind == "code" else f"```\n{c.source}\n```")
        for c in added
    ]


def _added_to_prompt(prompt: Place) -> list[FoundCell]:
    """Find what was typed into the prompt. Not every editor honours a lock, and many have none."""
    return [
        cell
        for cell in prompt.versions
        if prompt.slot.cell["cell_type"] == "markdown"
        and not (is_intact(cell, prompt.slot) or cell.is_as_released)
        and len(squeeze(cell.source)) > len(squeeze(prompt.slot.released))
    ]
