"""From the files of one submission to its marks. Nothing is written here."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ..judge.notebook import Judged, judge
from ..judge.obstacles import Evidence
from ..model.assignment import Assignment
from ..model.handout import Cell, Role
from ..model.holds import Cause, Hold
from ..model.marked_work import CODE
from ..model.witness import errors_in
from ..repair.submission import Submission, repair
from ..run.job import Run
from ..support.errors import NeedsAPerson
from ..support.files import Files
from .course_steps import after_running, before_running
from .execute import Notebooks, execute
from .solution_runs import solutions_of

MOST_VERSIONS = 4  # of a student's files that are tried


@dataclass(frozen=True)
class JudgedWork:
    evidence: list[Evidence]  # for each notebook
    files: Files  # those beside the notebooks once they had run
    notes: list[str]
    holds: list[Hold] = field(default_factory=list)

    @property
    def notebooks(self) -> list[Judged]:
        return [each.notebook for each in self.evidence]

    @property
    def total(self) -> float:
        return sum(notebook.total for notebook in self.notebooks)

    @property
    def student_ids(self) -> list[str]:
        """Lists the ids that the work was done with. A notebook with no answers counts last."""
        done = [(n.student_id, n.has_answers) for n in self.notebooks if n.student_id is not None]
        answered = [each for each, has_answers in done if has_answers]
        return list(dict.fromkeys(answered)) or [each for each, _ in done[:1]]

    @property
    def student_id(self) -> str | None:
        """Give the id that the work was done with, or None if there are no own numbers."""
        return next(iter(self.student_ids), None)


def mark(
    assignment: Assignment,
    files: Files,
    run: Run,
    student: str = ".",
    student_id: str | None = None,
) -> JudgedWork:
    """`student_id` replaces the one that the student typed."""
    submission, solutions = repair(assignment, files), solutions_of(assignment, run)
    witnesses = {each.handout.name: each.witness for each in submission.notebooks}

    def read_as(notebooks: Notebooks, files: Files = submission.files) -> JudgedWork:
        notebooks = [
            (h, before_running(assignment, student, h, _fresh(cells))) for h, cells in notebooks
        ]
        done = execute(assignment, notebooks, files, run, student_id, witnesses)
        evidence = []
        for handout, cells in notebooks:
            cells = after_running(assignment, student, handout, cells)
            errors = errors_in(cells)  # before the judge rewrites the tests' outputs
            judged = judge(handout, cells, solutions.key_for(handout))
            witness, python = witnesses[handout.name], done.result.python
            evidence.append(Evidence(judged, errors, witness, python, done.has_stand_in))
        files = assignment.fixed_files | files | done.result.files
        return JudgedWork(evidence, files, submission.notes + done.notes)

    chosen = [(each.handout, each.cells) for each in submission.notebooks]
    marked = read_as(chosen)
    tried = [marked]
    for at, notebook in enumerate(submission.notebooks):
        for cells in notebook.other_orders:
            if not _lost_marks(marked.notebooks[at]):
                break
            other = [*chosen[:at], (notebook.handout, cells), *chosen[at + 1 :]]
            with suppress(NeedsAPerson):  # that reading was not the one meant
                tried.append(read_as(other))
                if tried[-1].total > marked.total:
                    chosen, marked = other, tried[-1]
    holds = [*_machine_holds(marked, tried), *_undecided(marked)]
    for theirs, hold, is_their_work in list(_other_files(submission))[:MOST_VERSIONS]:
        with suppress(NeedsAPerson):
            total = read_as(chosen, submission.files | theirs).total
            if total > marked.total or (is_their_work and total < marked.total):
                holds.append(hold)
                break
    return replace(marked, holds=holds)


def _machine_holds(marked: JudgedWork, tried: list[JudgedWork]) -> Iterator[Hold]:
    """Yield the holds of every reading, except for cells that get through in the best one."""
    for at, best in enumerate(marked.evidence):
        lost = _lost_marks(best.notebook)
        clean = {c["source"] for n, c in enumerate(best.notebook.cells) if n not in best.errors}
        for evidence in [best, *(each.evidence[at] for each in tried if each is not marked)]:
            for cell, hold in evidence.obstacles() if lost else ():
                keys = [key for key in hold.tests if key[1] in lost]
                if keys and (evidence is best or cell["source"] not in clean):
                    yield replace(hold, tests={key: lost.pop(key[1]) for key in keys})


def _undecided(marked: JudgedWork) -> Iterator[Hold]:
    for notebook in marked.notebooks:
        for name, verdict in notebook.verdicts.items():
            tests = {(notebook.handout.name, name): notebook.scores[name]}
            if notebook.scores[name] is None:
                yield Hold(Cause.TEST, verdict.message, "Give it a mark in rsq review.", tests)
            elif verdict.doubt and notebook.lost_marks(name):
                yield Hold(Cause.TEST, verdict.doubt, "Look at it in rsq review.", tests)


def _other_files(submission: Submission) -> Iterator[tuple[Files, Hold, bool]]:
    """Gives files that were not used, the hold if they matter, and whether a lower mark counts."""
    if edited := submission.edited:
        hold = Hold(
            Cause.FILE,
            f"The student edited {', '.join(sorted(edited))}. Your copy was used, and theirs would "
            "give other marks.",
            "If students are meant to edit it, add it to c.Autograde.exclude_overwriting and grade "
            "again. Otherwise settle it in rsq review.",
        )
        # Code is their work, for better or worse. Spoiled data is not held against them.
        yield edited, hold, any(name.lower().endswith(CODE) for name in edited)
    for wanted, names in submission.unused.items():
        for name in filter(submission.files.__contains__, names):
            reason = f"The student handed in {name}, which would earn more marks as {wanted}."
            next_step = "If it is meant to count, rename it in submitted/ and grade again."
            yield {wanted: submission.files[name]}, Hold(Cause.FILE, reason, next_step), False


def _fresh(cells: list[Cell]) -> list[Cell]:
    """Copy the cells, since running and judging write into them."""
    return [{**cell, "metadata": dict(cell["metadata"])} for cell in cells]


def _lost_marks(notebook: Judged) -> dict[str, float | None]:
    """Gives the score of each test that has less than its points."""
    tests = (slot for slot in notebook.handout.slots if slot.role == Role.TEST)
    return {s.name: notebook.scores[s.name] for s in tests if notebook.scores[s.name] != s.points}
