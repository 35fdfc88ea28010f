"""A graded notebook as its student may see it: in sections, each a prompt, work and its marks."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from markupsafe import Markup

from ..judge.keyed import uses_check
from ..model.handout import Cell, Handout, Role, Slot, name_of
from ..model.questions import HEADING, holds_prose, is_prompt, written_text
from ..pages import render
from ..pages.setting import Setting
from .secrets import Secrets


class Piece(NamedTuple):
    kind: Literal["given", "answer", "elsewhere", "own", "test", "mark"]
    html: Markup = Markup()
    name: str = ""  # of the instructor's cell


@dataclass
class Section:
    title: Markup = field(default_factory=Markup)
    pieces: list[Piece] = field(default_factory=list)
    tasks: list[Piece] = field(default_factory=list)  # marks for the work that follows a prompt

    @property
    def has_marks(self) -> bool:
        return any(piece.kind == "mark" for piece in self.pieces)

    @property
    def is_the_students(self) -> bool:
        """Say whether the section has work or marks, unlike an introduction."""
        return bool(self.tasks) or any(piece.kind != "given" for piece in self.pieces)


class Layout:
    """This lays out any student's copy of one notebook."""

    def __init__(self, handout: Handout, setting: Setting, has_key: bool) -> None:
        self.secrets = Secrets(handout)
        self._handout, self._has_key = handout, has_key
        self._plain = {slot.released: slot for slot in handout.slots if slot.role == Role.PLAIN}
        self._prompts = {s: _prompt(s, setting) for s in handout.slots if is_prompt(s)}

    def sections(
        self, cells: list[Cell], setting: Setting, right: Collection[str], is_repaired: bool
    ) -> list[Section]:
        """Divide the cells into sections. `right` names the tests that were passed."""
        sections = [Section()]
        for cell, marked_by in zip(cells, self._marked_by(cells), strict=True):
            if marked_by in right:
                cell = _without_false_errors(cell, is_repaired)
            slot = self._handout.slot_of(cell) or self._plain.get(cell["source"])
            if slot not in self._prompts:
                sections[-1].pieces += self._pieces(slot, cell, setting, marked_by in right)
                continue
            title, text = self._prompts[slot]
            is_task = slot.role == Role.TASK
            if title or sections[-1].has_marks or (is_task and sections[-1].tasks):
                sections.append(Section(title))
            sections[-1].pieces.append(Piece("given", text))
            if is_task:
                sections[-1].tasks.append(Piece("mark", name=slot.name))

        present = set(map(name_of, cells))
        lost = [s for s in self._handout.slots if s.points is not None and s.name not in present]
        sections.append(Section(pieces=[Piece("mark", name=slot.name) for slot in lost]))
        return [section for section in sections if section.is_the_students]

    def _marked_by(self, cells: list[Cell]) -> list[str]:
        """Return, for each cell, the name of the next one that carries points."""
        names = [""]
        for slot in map(self._handout.slot_of, reversed(cells)):
            names.append(slot.name if slot and slot.points is not None else names[-1])
        return names[:0:-1]

    def _pieces(
        self, slot: Slot | None, cell: Cell, setting: Setting, is_right: bool
    ) -> list[Piece]:
        if slot is None:
            if name_of(cell):  # since withdrawn by the instructor; it may be a hidden test
                return []
            html = render.cell(self.secrets.without_quotations(cell), setting)
            return [Piece("own", html)] if html else []
        marks = [] if slot.points is None else [Piece("mark", name=slot.name)]
        if slot.role == Role.TEST:
            is_worth_reading = slot.released.strip() and not uses_check(slot)
            return (
                [Piece("test", render.code(slot.released)), *marks] if is_worth_reading else marks
            )
        cell = self.secrets.without_quotations(cell)
        if slot.is_answer and slot.is_blank(cell["source"]):
            return [Piece("elsewhere" if is_right else "answer", name=slot.name), *marks]
        if slot.is_answer:
            return [Piece("answer", answer_html(slot, cell, setting), slot.name), *marks]
        # With a key, the instructor's code only fetches the numbers that its outputs show.
        html = Markup() if self._has_key else render.code(slot.released)
        if slot.released == slot.cell["source"]:
            html += render.outputs(cell, setting)
        return [Piece("given", html), *marks] if html else marks


def answer_html(slot: Slot, cell: Cell, setting: Setting) -> Markup:
    """Render an answer, showing prose that was typed into a string as prose."""
    if cell["cell_type"] == "code" and holds_prose(slot):
        text = written_text(cell)
        return render.prose(text, None, setting) if text else Markup()
    return render.cell(cell, setting) if cell["source"].strip() else Markup()


def _without_false_errors(cell: Cell, is_repaired: bool) -> Cell:
    """Drop errors from a leftover stub or a repair, which mislead above a test that passed."""
    kept = [
        output
        for output in cell.get("outputs", ())
        if output["output_type"] != "error"
        or not (is_repaired or output["ename"] == "NotImplementedError")
    ]
    return {**cell, "outputs": kept}


def _prompt(slot: Slot, setting: Setting) -> tuple[Markup, Markup]:
    """Render a prompt as its opening heading, if it has one, and the rest."""
    text, title = slot.released.lstrip(), Markup()
    if heading := HEADING.match(text):
        text, title = text[heading.end() :], render.line(heading[1].rstrip("# "), setting)
    attachments = slot.cell.get("attachments")
    return title, render.prose(text, attachments, setting) if text.strip() else Markup()
