"""From the files of one submission to its marks. Nothing is written here."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from rsq_helpers.grader import ID_VARIABLE

from ..judge.keyed import code_for
from ..judge.notebook import Judged, judge
from ..judge.obstacles import machine_holds
from ..keys import Key
from ..model.assignment import Assignment
from ..model.handout import Cell, Handout, Role
from ..model.holds import Cause, Hold
from ..repair.submission import repair
from ..run.job import Code, Job, Run
from ..support.errors import NeedsAPerson
from ..support.files import Files
from .course_steps import after_running, before_running

CODE = (".py", ".r", ".m", ".jl", ".sh", ".sql", ".c", ".cpp", ".h", ".java")
Notebooks = list[tuple[Handout, list[Cell]]]


@dataclass(frozen=True)
class Marked:
    notebooks: list[Judged]
    files: Files  # those beside the notebooks once they had run
    notes: list[str]
    holds: list[Hold] = field(default_factory=list)

    @property
    def total(self) -> float:
        return sum(notebook.total for notebook in self.notebooks)

    @property
    def student_ids(self) -> list[str]:
        """That the work was done with. A notebook with no answers counts only if none has any."""
        done = [(n.student_id, n.has_answers) for n in self.notebooks if n.student_id is not None]
        answered = [each for each, has_answers in done if has_answers]
        return list(dict.fromkeys(answered)) or [each for each, _ in done[:1]]

    @property
    def student_id(self) -> str | None:
        """None where there are no own numbers."""
        return next(iter(self.student_ids), None)


def mark(
    assignment: Assignment,
    files: Files,
    run: Run,
    student: str = ".",
    harmless: Collection[str] = (),
    student_id: str | None = None,
) -> Marked:
    """`harmless` is the trial's. `student_id` replaces the one that the student typed."""
    submission = repair(assignment, files)

    def attempt(notebooks: Notebooks, files: Files = submission.files) -> Marked:
        notebooks = [
            (h, before_running(assignment, student, h, _fresh(cells))) for h, cells in notebooks
        ]
        made = execute(notebooks, files, run, assignment.key, student_id)
        judged = [
            judge(handout, after_running(assignment, student, handout, cells), assignment.key)
            for handout, cells in notebooks
        ]
        return Marked(judged, assignment.fixed_files | files | made, submission.notes)

    chosen = [(each.handout, each.cells) for each in submission.notebooks]
    marked = attempt(chosen)
    for at, notebook in enumerate(submission.notebooks):
        for cells in notebook.other_orders:
            if _all_passed(marked):
                break
            other = [*chosen[:at], (notebook.handout, cells), *chosen[at + 1 :]]
            with suppress(NeedsAPerson):  # that reading was not the one meant
                if (result := attempt(other)).total > marked.total:
                    chosen, marked = other, result
    holds = [hold for each in marked.notebooks for hold in machine_holds(each, harmless)]
    holds += _undecided(marked)
    if edited := submission.edited:
        with suppress(NeedsAPerson):
            theirs = attempt(chosen, submission.files | edited)
            # Code is their work, for better or worse. Spoiled data is not held against them.
            is_code = any(name.lower().endswith(CODE) for name in edited)
            if theirs.total > marked.total or (is_code and theirs.total < marked.total):
                holds.append(_edits_matter(edited))
    return replace(marked, holds=holds)


def _undecided(marked: Marked) -> Iterator[Hold]:
    for notebook in marked.notebooks:
        for name, verdict in notebook.verdicts.items():
            tests = {(notebook.handout.name, name): notebook.scores[name]}
            if notebook.scores[name] is None:
                yield Hold(Cause.TEST, verdict.message, "Give it a mark in rsq review.", tests)
            elif verdict.doubt and notebook.lost_marks(name):
                yield Hold(Cause.TEST, verdict.doubt, "Look at it in rsq review.", tests)


def _edits_matter(edited: Files) -> Hold:
    return Hold(
        Cause.FILE,
        f"The student edited {', '.join(sorted(edited))}. Your copy was used, and theirs would "
        "give other marks.",
        "If students are meant to edit it, add it to c.Autograde.exclude_overwriting and grade "
        "again. Otherwise settle it in rsq review.",
    )


def _fresh(cells: list[Cell]) -> list[Cell]:
    """Running and judging write into the cells."""
    return [{**cell, "metadata": dict(cell["metadata"])} for cell in cells]


def _all_passed(marked: Marked) -> bool:
    return all(
        notebook.scores[slot.name] == slot.points
        for notebook in marked.notebooks
        for slot in notebook.handout.slots
        if slot.role == Role.TEST
    )


def execute(
    notebooks: Notebooks, files: Files, run: Run, key: Key, student_id: str | None = None
) -> Files:
    """Fill in the outputs of the code cells. Returns the files that they made."""
    to_run = [
        [(handout, cell) for cell in cells if _is_run(handout, cell)]
        for handout, cells in notebooks
    ]
    set_id = Code(f"__import__('os').environ[{ID_VARIABLE!r}] = {student_id!a}", is_test=True)
    first = [] if student_id is None else [set_id]
    ran = run(Job([first + [_code(key, *each) for each in cells] for cells in to_run], files))
    for cells, all_outputs in zip(to_run, ran.outputs, strict=True):
        pairs = zip(cells, all_outputs[len(first) :], strict=True)
        for count, ((_, cell), outputs) in enumerate(pairs, 1):
            cell.update(outputs=outputs, execution_count=count)
            for output in outputs:
                if output["output_type"] == "execute_result":
                    output["execution_count"] = count
    return ran.files


def _is_run(handout: Handout, cell: Cell) -> bool:
    """Tags here are the instructor's: repair has dropped the student's."""
    skipped = "skip-execution" in cell["metadata"].get("tags", ())
    return cell["cell_type"] == "code" and (not skipped or _is_test(handout, cell))


def _is_test(handout: Handout, cell: Cell) -> bool:
    slot = handout.slot_of(cell)
    return slot is not None and slot.role == Role.TEST


def _code(key: Key, handout: Handout, cell: Cell) -> Code:
    return Code(code_for(key, handout, cell), _is_test(handout, cell))
