"""Which of a notebook's cells belong to which question."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from .handout import Cell, Handout, Role, Slot, name_of

HEADING = re.compile(r"^#{1,6} +(.+)", re.MULTILINE)
OPENING_QUOTES = re.compile(r"""^[ \t]*\w+[ \t]*=[ \t(]*[rRfFuU]{0,2}("{3}|'{3}|"|')""", re.M)
EMPTY_STRING = re.compile(r"""(#.*\n)*\w+ *= *r?["']+\s*["']+ *(#.*)?\s*""")


@dataclass(frozen=True)
class Question:
    """Tests that follow one answer are separate questions with the same prompts and answers."""

    slot: Slot  # the one that carries the points
    prompts: list[Slot]  # Markdown; show `released`, as a task's cell holds its mark scheme
    givens: list[Slot]  # read-only code, whose outputs are the student's own numbers
    answers: list[Slot]  # none for a task
    later: list[Slot] = field(default_factory=list)  # after a task, up to the next points

    def given_cells(self, cells: list[Cell]) -> list[Cell]:
        """Pick the read-only code of this question from one student's graded notebook."""
        return _filling(self.givens, cells)

    def answer_cells(self, cells: list[Cell]) -> list[Cell]:
        """Pick this question's answer from one student's graded notebook.

        A task's answer is whatever follows it until the next question, less any prompts.
        """
        if self.slot.role != Role.TASK:
            return _filling(self.answers, cells)
        at = next((n for n, cell in enumerate(cells) if name_of(cell) == self.slot.name), None)
        prompts = {slot.released for slot in self.later if is_prompt(slot)}
        beyond = _next_question(self.later)
        names, texts = {s.name for s in beyond if s.name}, {s.released for s in beyond} & prompts

        def is_within(cell: Cell) -> bool:
            return not (_carries_points(cell) or name_of(cell) in names or cell["source"] in texts)

        within = takewhile(is_within, [] if at is None else cells[at + 1 :])
        return [cell for cell in within if cell["source"] not in prompts]


def questions_of(handout: Handout) -> list[Question]:
    """List a question for each cell that carries points, in the order asked."""
    questions: list[Question] = []
    since: list[Slot] = []  # the cells since the last question
    for slot in handout.slots:
        since.append(slot)
        if slot.points is None:
            continue
        section = since[max(_section_starts(since), default=0) :]
        prompts = [each for each in section if is_prompt(each)]
        givens = [s for s in section if s.role == Role.READ_ONLY and not is_prompt(s)]
        answers = [s for s in section if s.is_answer] or [s for s in since if s.is_answer]
        if slot.role != Role.TEST:
            answers = [slot] if slot.is_answer else []
        if questions:
            last = questions[-1]
            if not prompts:
                prompts, givens = last.prompts, [*last.givens, *givens]
            if not answers and slot.role == Role.TEST:
                answers = last.answers
        questions.append(Question(slot, prompts, givens, answers, _after_task(handout, slot)))
        since = []
    return questions


def title_of(handout: Handout) -> str:
    """Return the notebook's top heading as Markdown, or else its name."""
    tops = (re.match(r"\s*# +(.+)", slot.released) for slot in handout.slots if is_prompt(slot))
    return next((top[1] for top in tops if top), handout.name)


def written_text(cell: Cell) -> str:
    """Return a written answer's Markdown, or the string that its code assigns, however broken.

    A code cell that assigns no string is returned whole.
    """
    source = "".join(cell["source"])
    opening = OPENING_QUOTES.search(source) if cell["cell_type"] == "code" else None
    if opening is None:
        return source.strip()
    inside, closed, after = source[opening.end() :].rpartition(opening[1])
    if not closed or not re.fullmatch(r"[\s)]*(#.*)?", after.rstrip()):  # text outside the quotes
        inside = f"{inside}\n{after}"
    before = [line for line in source[: opening.start()].splitlines() if line[:1] != "#"]
    inside = "\n".join([*before, inside])
    # Indented Markdown would be shown as code.
    return "\n".join(line.strip() for line in inside.splitlines()).strip()


def holds_prose(slot: Slot) -> bool:
    """Say whether a cell that a person marks is for prose, and not for code such as a plot."""
    is_text = slot.cell["cell_type"] == "markdown" or EMPTY_STRING.fullmatch(slot.released)
    return slot.role == Role.WRITTEN and bool(is_text)


def is_prompt(slot: Slot) -> bool:
    return slot.cell["cell_type"] == "markdown" and not slot.is_answer


def _section_starts(slots: list[Slot]) -> list[int]:
    return [n for n, s in enumerate(slots) if is_prompt(s) and HEADING.search(s.released)]


def _after_task(handout: Handout, slot: Slot) -> list[Slot]:
    after = handout.slots[handout.slots.index(slot) + 1 :] if slot.role == Role.TASK else []
    return after[: next((n + 1 for n, each in enumerate(after) if each.points is not None), None)]


def _next_question(later: list[Slot]) -> list[Slot]:
    """Pick, from the cells after a task, those that belong to the next question."""
    starts = _section_starts(later)
    if later and later[-1].role in (Role.TEST, Role.WRITTEN):
        answer = max((n for n, slot in enumerate(later) if slot.is_answer), default=len(later) - 1)
        since = max((n + 1 for n in range(answer) if later[n].is_answer), default=0)
        starts.append(max((n for n in range(since, answer) if is_prompt(later[n])), default=answer))
    return later[min(starts, default=len(later)) :]


def _carries_points(cell: Cell) -> bool:
    flags = cell["metadata"].get("nbgrader", {})
    return bool(flags.get("grade") or flags.get("task"))


def _filling(slots: list[Slot], cells: list[Cell]) -> list[Cell]:
    names = {slot.name for slot in slots}
    return [cell for cell in cells if name_of(cell) in names]
