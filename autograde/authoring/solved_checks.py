"""What a release does for the questions whose solution is the key."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import nbformat
from nbgrader.utils import compute_checksum

from rsq_helpers.marking import Answer
from rsq_helpers.marking.data import is_missing
from rsq_helpers.marking.functions import Results

from ..grade.solution_runs import Answers, Solutions, solutions_of
from ..judge.right_answers import NoAnswer, Solved
from ..model.handout import ANSWER_CHECK, Handout, name_of
from ..model.solutions import solution_cells
from ..run.job import Run
from ..support.files import Files
from .draft import Draft
from .key_checks import IDS_TRIED
from .tolerance_checks import ZERO_PASSES, zero_passes

OTHER_IDS = IDS_TRIED[:4]  # each costs a run of the solutions


def try_solved(draft: Draft, own_id: str | None, run: Run) -> tuple[Draft, list[str]]:
    """Return the draft with the form of each answer filled in, and any objections."""
    handouts = [handout for handout in draft.assignment.handouts if handout.solved]
    if not handouts:
        return draft, []
    solutions = solutions_of(draft.assignment, run)
    files = _with_forms(draft.files, handouts, solutions.answers(own_id))
    return replace(draft, files=files), list(_objections(solutions, own_id))


def _objections(solutions: Solutions, own_id: str | None) -> Iterator[str]:
    """Yield the objections to solutions that pass. `objections.to_solutions` has the others."""
    assignment = solutions.assignment
    first, again = solutions.answers(own_id), solutions.work_out(own_id, otherwise=True)
    others = {each: solutions.answers(each) for each in OTHER_IDS if solutions.has_own_numbers}
    for handout in assignment.handouts:
        for name, variable in handout.solved.items():
            test = handout.name, name
            if name in assignment.key.questions:
                if first[test].has_rules:
                    yield f"{name} has a key. Move the check's tolerance and order into it."
            elif not isinstance(first[test].expected, NoAnswer):
                for_others = {each: answers[test] for each, answers in others.items()}
                is_typed = bool(others) and _is_typed(solutions, handout, variable)
                faults = _faults(first[test], again[test], for_others, is_typed)
                where = handout.locate(name)
                yield from (f"{variable} ({where}): {fault}" for fault in faults)


def _faults(
    first: Solved, again: Solved, others: dict[str, Solved], is_typed: bool
) -> Iterator[str]:
    if first.expected.mark(again.value).credit < 1 and first.expected.mark(first.value).credit:
        yield (
            "the solution is not repeatable, as a second run gave another answer. Give it an atol "
            "that covers the chance in a simulation, or fix a seed and tell students how to use it."
            + (" Take own numbers from `my`, never from student_id." if others else "")
        )
    if isinstance(first.expected, Answer) and is_missing(first.value):
        yield "the solution gives nan. Fix it."
    for student_id, solved in others.items():
        if isinstance(solved.expected, NoAnswer):
            yield f"there is no right answer for the id {student_id!r}. {solved.expected.reason}"
            break
    if any(zero_passes(solved.expected) for solved in (first, *others.values())):
        yield f"{ZERO_PASSES[0]}. {ZERO_PASSES[1]}"
    if isinstance(results := first.expected, Results) and results.is_constant(results.right):
        yield "every input has the same result, so a constant would pass. Add other inputs."
    options = {getattr(solved.expected, "options", None) for solved in (first, *others.values())}
    if is_typed and len(options - {None}) > 1:
        yield (
            "each student has their own letters, so a typed letter cannot be the solution. "
            'Name the option by its words, as in my.units.letter_of("no unit").'
        )


def _is_typed(solutions: Solutions, handout: Handout, variable: str) -> bool:
    for cell in solution_cells(solutions.assignment, handout).values():
        for value in re.findall(rf"(?m)^{variable} *= *(.*)", cell["source"]):
            with suppress(SyntaxError, ValueError):
                return bool(ast.literal_eval(value))
    return False


def _with_forms(files: Files, handouts: list[Handout], answers: Answers) -> Files:
    """Return the released files, with each check naming the form that its answer should have."""
    files = dict(files)
    for handout in handouts:
        notebook = nbformat.reads(files[handout.file_name].decode(), as_version=4)
        for cell in notebook.cells:
            solved = answers.get((handout.name, name_of(cell)))
            if solved and solved.form and not re.search(r"\bform *=", cell.source):
                cell.source = ANSWER_CHECK.sub(rf'\g<0>, form="{solved.form}"', cell.source)
                cell.metadata.nbgrader.checksum = compute_checksum(cell)
        files[handout.file_name] = f"{nbformat.writes(notebook)}\n".encode()
    return files
