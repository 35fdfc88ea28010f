"""Refusing a release that would change the own numbers of work that is already handed in.

A text may be reworded, provided that the new one is unlike every other that could have been drawn.
"""

import inspect
import re
from collections import defaultdict
from collections.abc import Iterator
from numbers import Real
from types import ModuleType
from typing import Any, NamedTuple

from rapidfuzz.fuzz import ratio

from rsq_helpers.personal import Personal

from ..keys import OWN_NUMBERS, load_script
from ..model.assignment import Assignment
from ..record.assignments import ids_used
from ..support.errors import CannotRun

# These show which texts can be drawn, and stand for any id that ungraded work may have.
OTHER_IDS = ["", *(f"student{number}" for number in range(50))]
ALIKE = 60  # percent
NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
UNDO = "Undo that change or, to start afresh, move the submissions out of the course."


class Drawn(NamedTuple):
    values: list[object]  # its structure, and all in it that is not text
    texts: list[str]


def check_own_numbers(assignment: Assignment) -> None:
    course, name = assignment.course, assignment.name
    released = course.release(name) / OWN_NUMBERS
    if not released.is_file() or not _is_edited(assignment):
        return
    if not (used := ids_used(course, name)):
        return
    ids = {each: student for student, each in used.items() if each is not None}
    for student in (student for student, each in used.items() if each is None):
        ids = dict.fromkeys(OTHER_IDS, "some students") | ids | {student: student}
    source = assignment.source / OWN_NUMBERS
    old, new = load_script(released), load_script(source) if source.is_file() else ModuleType("")
    for function in filter(lambda each: _may_draw(each, vars(old)[each]), vars(old)):
        before = {each: _drawn(old, function, each) for each in [*ids, *OTHER_IDS]}
        if not any(before.values()):
            continue  # a helper, which takes something other than `draw`
        if function not in vars(new):
            raise CannotRun(
                f"{OWN_NUMBERS} has lost '{function}', which work that is handed in was done "
                f"with. The draws depend on that name. {UNDO}"
            )
        pairs = {i: (then, _drawn(new, function, i)) for i, then in before.items() if then}
        if changed := [ids[each] for each in _changed(pairs) if each in ids]:
            raise CannotRun(
                f"{OWN_NUMBERS} now gives {changed[0]} another '{function}' than they worked with. "
                f"You can reword a text, but not reorder, add or remove one. {UNDO}"
            )


def _is_edited(assignment: Assignment) -> bool:
    """Say whether any released file has changed, since own_numbers.py may import or read it."""
    folder, files = assignment.course.release(assignment.name), assignment.fixed_files
    given = (name for name in files if (folder / name).is_file())
    return OWN_NUMBERS not in files or any((folder / n).read_bytes() != files[n] for n in given)


def _may_draw(name: str, value: Any) -> bool:
    if name.startswith("_") or not inspect.isfunction(value):
        return False
    parameters = inspect.signature(value).parameters.values()
    required = [each for each in parameters if each.default is each.empty]
    return len(required) == 1 and (required[0].name == "draw" or value.__module__ == "<run_path>")


def _drawn(module: ModuleType, function: str, student_id: str) -> Drawn | None:
    """Return what the function draws for an id, or None if it fails."""
    try:
        parts = list(_parts(getattr(Personal(student_id, module), function)))
    except Exception:
        return None
    texts = [part for part in parts if isinstance(part, str)]
    return Drawn([str if isinstance(part, str) else part for part in parts], texts)


def _parts(value: Any) -> Iterator[object]:
    """Flatten a value. Text is yielded as it is, and anything else as bytes that spell it."""
    for as_plain in ("to_dict", "tolist"):  # from pandas and NumPy
        value = getattr(value, as_plain)() if hasattr(value, as_plain) else value
    if isinstance(value, str):
        yield value
    elif isinstance(value, Real):
        yield f"{float(value):.15g}".encode()
    elif isinstance(value, dict):
        for key in sorted(value, key=repr):
            yield repr(key).encode()
            yield from _parts(value[key])
    elif isinstance(value, list | tuple | range | set | frozenset):
        yield b"%d of" % len(value)
        for item in sorted(value, key=repr) if isinstance(value, set | frozenset) else value:
            yield from _parts(item)
    elif inspect.isfunction(value):
        yield from _parts([cell.cell_contents for cell in value.__closure__ or ()])
    elif hasattr(value, "__dict__") and not callable(value):
        yield from _parts(vars(value))
    else:
        yield re.sub(r" at 0x\w+", "", repr(value)).encode()


def _changed(pairs: dict[str, tuple[Drawn, Drawn | None]]) -> Iterator[str]:
    """Yield the ids whose draw has changed in more than its wording."""
    same_shape = {i: (a, b) for i, (a, b) in pairs.items() if b and a.values == b.values}
    yield from (each for each in pairs if each not in same_shape)
    texts = {i: list(zip(a.texts, b.texts, strict=True)) for i, (a, b) in same_shape.items()}
    became = defaultdict(set)
    for theirs in texts.values():
        for old, new in theirs:
            became[old].add(new)
    # A number in a text was drawn, unless everybody has that text.
    for_all = set(became).intersection(*(then.texts for then, _ in pairs.values()))
    edited = {NUMBER.sub("#", old) for old, now in became.items() if now != {old}}

    def is_reworded(old: str, new: str) -> bool:
        if len(became[old]) > 1 or new in became:
            return False
        if old not in for_all and NUMBER.findall(old) != NUMBER.findall(new):
            return False
        old, new = NUMBER.sub("#", old), NUMBER.sub("#", new)
        return all(ratio(new, other) <= max(ratio(new, old), ALIKE) for other in edited)

    edits = {(old, new) for old, now in became.items() for new in now if new != old}
    moved = {edit for edit in edits if not is_reworded(*edit)}
    yield from (each for each, theirs in texts.items() if moved.intersection(theirs))
