"""What a reader calls each question: its heading, where nbgrader's id means nothing to them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable

from ..keys import Key
from ..model.assignment import Assignment
from ..model.handout import Handout, Slot
from ..model.questions import is_prompt

MADE_UP_ID = re.compile(r"(cell-)?[\da-f]{8}[\da-f-]*|cell-\w+")
FENCED = re.compile(r"^(```|~~~).*?^\1", re.MULTILINE | re.DOTALL)
POINTS = re.compile(r" *[(\[][\d.,]+ *(points?|pts?|marks?)\.?[)\]]", re.IGNORECASE)
HEADINGS = re.compile(
    r"^ {0,3}(?P<hashes>#{1,6}) +(?P<atx>.*[^#\s])"
    r"|^(?P<setext>\w.*)\n(?P<line>=+|---+) *$"
    r"|<h(?P<level>[1-6])[^<>]*>(?P<html>.+?)</h"
    r"|\A\s*\*\*(?P<bold>[^*\n]{0,20}\d[^*\n]{0,60}?)[.:]?\*\*",  # as in **Exercise 2.** Write...
    re.MULTILINE,
)

Trail = tuple[str, ...]  # the headings above a cell, outermost first


def cell_names(handout: Handout, key: Key) -> dict[str, str]:
    """Return, by id, the Markdown name of the question that each named cell belongs to.

    The self-checks call a question by its id if it has a key, so students know it by that.
    """
    names = question_names(handout)
    keyed = key.questions | key.written_questions
    names |= {
        name: f"`{name}`" for name in names if name in keyed and not MADE_UP_ID.fullmatch(name)
    }
    question = next(reversed(names.values()), "")
    for name in reversed(handout.named):
        question = names.setdefault(name, question or f"`{name}`")
    return names


def with_headings(assignment: Assignment) -> Callable[[str], str]:
    """Return a function that puts each question's name in place of a made-up id in a note."""
    headings = {
        name: f"“{re.sub('[`*]', '', label)}”"
        for handout in assignment.handouts
        for name, label in cell_names(handout, assignment.key).items()
        if MADE_UP_ID.fullmatch(name)
    }
    return lambda note: re.sub(r"[\w-]+", lambda word: headings.get(word[0], word[0]), note)


def question_names(handout: Handout) -> dict[str, str]:
    """Return, by id, a distinct Markdown name for each cell that carries points."""
    trails = _trails(handout)
    marked = [slot for slot in handout.slots if slot.points is not None]
    uses = Counter(trail[-1] for trail in {trails[slot] for slot in marked} if trail)
    under: dict[str, list[Slot]] = defaultdict(list)
    for number, slot in enumerate(marked, 1):
        if trail := trails[slot]:
            heading = trail[-1] if uses[trail[-1]] == 1 else ": ".join(trail[-2:])
        else:
            heading = f"Question {number}" if MADE_UP_ID.fullmatch(slot.name) else f"`{slot.name}`"
        under[heading].append(slot)
    return {
        slot.name: f"{heading} ({number} of {len(slots)})" if len(slots) > 1 else heading
        for heading, slots in under.items()
        for number, slot in enumerate(slots, 1)
    }


def _trails(handout: Handout) -> dict[Slot, Trail]:
    """Return the headings above each cell, without the notebook's own title."""
    headings = {slot: _headings(slot) for slot in handout.slots}
    levels = [level for each in headings.values() for level, _ in each]
    title_level = 1 if levels[:1] == [1] and levels.count(1) == 1 else 0
    trails = {}
    above: dict[int, str] = {}
    for slot in handout.slots:
        for level, text in headings[slot]:
            above = {n: each for n, each in above.items() if n < level} | {level: text}
        trails[slot] = tuple(text for level, text in above.items() if level > title_level)
    return trails


def _headings(slot: Slot) -> list[tuple[int, str]]:
    found = []
    for each in HEADINGS.finditer(FENCED.sub("", slot.released) if is_prompt(slot) else ""):
        if each["atx"]:
            found.append((len(each["hashes"]), each["atx"]))
        elif each["setext"]:
            found.append((1 if "=" in each["line"] else 2, each["setext"]))
        else:
            found.append((int(each["level"] or 7), each["html"] or each["bold"]))
    return [(level, POINTS.sub("", text) or text) for level, text in found]
