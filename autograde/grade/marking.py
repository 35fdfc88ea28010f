"""From the files of one submission to its marks. Nothing is written here."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from rsq_helpers.grader import ID_VARIABLE

from ..judge.keyed import code_for
from ..judge.notebook import Judged, judge
from ..judge.obstacles import Evidence
from ..keys import Key
from ..model.assignment import Assignment
from ..model.handout import Cell, Handout, Role, name_of
from ..model.holds import Cause, Hold
from ..model.marked_work import CODE
from ..model.witness import error_in
from ..repair.mends import Mends
from ..repair.submission import Submission, repair
from ..run.job import Code, Job, Ran, Run
from ..support.errors import NeedsAPerson
from ..support.files import Files
from .course_steps import after_running, before_running
from .solved import solutions_of

MOST_MENDS = 6  # runs of one reading, after the first
MOST_VERSIONS = 4  # of a student's files that are tried
Notebooks = list[tuple[Handout, list[Cell]]]


@dataclass(frozen=True)
class Marked:
    notebooks: list[Judged]
    files: Files  # those beside the notebooks once they had run
    notes: list[str]
    evidence: list[Evidence]  # on each notebook's errors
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
    student_id: str | None = None,
) -> Marked:
    """`student_id` replaces the one that the student typed."""
    submission, solutions = repair(assignment, files), solutions_of(assignment, run)

    def attempt(notebooks: Notebooks, files: Files, mends: Mends | None = None) -> Marked:
        notebooks = [
            (h, before_running(assignment, student, h, _fresh(cells))) for h, cells in notebooks
        ]
        ran = execute(notebooks, files, run, assignment.key, student_id, mends)
        evidence = []
        for (handout, cells), rebuilt in zip(notebooks, submission.notebooks, strict=True):
            cells = after_running(assignment, student, handout, cells)
            errors = {at: error for at, cell in enumerate(cells) if (error := error_in(cell))}
            judged = judge(handout, cells, solutions.key_for(handout))
            evidence.append(Evidence(judged, errors, rebuilt.witness, ran.python))
        notes = [*submission.notes, *(mends.notes.values() if mends else ())]
        files = assignment.fixed_files | files | ran.files
        return Marked([each.notebook for each in evidence], files, notes, evidence)

    def read_as(notebooks: Notebooks, files: Files = submission.files) -> Marked:
        """The first run is as in Jupyter. A mend counts if it gets further, and loses no marks."""
        best = latest = attempt(notebooks, files)
        if not any(each.errors for each in best.evidence):
            return best
        code = (c["source"] for h, cells in notebooks for c in cells if _is_answer_code(h, c))
        shared = assignment.course.read_only_folders
        mends = Mends("\n".join(code), assignment.fixed_files | files, shared)
        with suppress(NeedsAPerson):
            for _ in range(MOST_MENDS):
                if not _add_mends(mends, latest):
                    break
                latest = attempt(notebooks, files, mends)
                if latest.total >= best.total and _stops(latest) != _stops(best):
                    best = latest
        return best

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


def _add_mends(mends: Mends, marked: Marked) -> bool:
    """An error that the student saw too is theirs, and is left alone."""
    is_new = False
    for each in marked.evidence:
        handout, cells = each.notebook.handout, each.notebook.cells
        for at, error in each.errors.items():
            if not each.witness.saw(handout, cells[at], error):
                where = f"{name_of(cells[at]) or f'cell {at + 1}'} of {handout.file_name}"
                is_new |= mends.add(error, each.witness.got_past(handout, cells[at], error), where)
    return is_new


def _stops(marked: Marked) -> list[dict[int, int]]:
    return [{at: error.line for at, error in each.errors.items()} for each in marked.evidence]


def _machine_holds(marked: Marked, tried: list[Marked]) -> Iterator[Hold]:
    """They come from any reading, for a cell that does not get through in the best one either."""
    for at, best in enumerate(marked.evidence):
        notebook = best.notebook
        lost = {name: score for name, score in notebook.scores.items() if name in notebook.verdicts}
        lost = {n: s for n, s in lost.items() if s != notebook.handout.named[n].points}
        stopped = {notebook.cells[place]["source"] for place in best.errors}
        for evidence in [best, *(each.evidence[at] for each in tried if each is not marked)]:
            for cell, hold in evidence.obstacles() if lost else ():
                is_stopped = cell["source"] in stopped or cell["source"] not in _code_of(notebook)
                if is_stopped and (keys := [key for key in hold.tests if key[1] in lost]):
                    yield replace(hold, tests={key: lost.pop(key[1]) for key in keys})


def _code_of(notebook: Judged) -> set[str]:
    return {cell["source"] for cell in notebook.cells}


def _undecided(marked: Marked) -> Iterator[Hold]:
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
    """Running and judging write into the cells."""
    return [{**cell, "metadata": dict(cell["metadata"])} for cell in cells]


def _lost_marks(notebook: Judged) -> bool:
    tests = (slot for slot in notebook.handout.slots if slot.role == Role.TEST)
    return any(notebook.scores[slot.name] != slot.points for slot in tests)


def execute(
    notebooks: Notebooks,
    files: Files,
    run: Run,
    key: Key,
    student_id: str | None = None,
    mends: Mends | None = None,
) -> Ran:
    """Fills in the outputs of the code cells."""
    to_run = [
        [(handout, cell) for cell in cells if _is_run(handout, cell)]
        for handout, cells in notebooks
    ]
    set_id = Code(f"__import__('os').environ[{ID_VARIABLE!r}] = {student_id!a}", is_test=True)
    first = [] if student_id is None else [set_id]
    code = [first + [_code(key, *each, mends) for each in cells] for cells in to_run]
    names = [handout.name for handout, _ in notebooks]
    ran = run(Job(code, (files | mends.files) if mends else files, names))
    for cells, all_outputs in zip(to_run, ran.outputs, strict=True):
        pairs = zip(cells, all_outputs[len(first) :], strict=True)
        for count, ((_, cell), outputs) in enumerate(pairs, 1):
            cell.update(outputs=outputs, execution_count=count)
            for output in outputs:
                if output["output_type"] == "execute_result":
                    output["execution_count"] = count
    return ran


def _is_run(handout: Handout, cell: Cell) -> bool:
    """Tags here are the instructor's: repair has dropped the student's."""
    skipped = "skip-execution" in cell["metadata"].get("tags", ())
    return cell["cell_type"] == "code" and (not skipped or _is_test(handout, cell))


def _is_test(handout: Handout, cell: Cell) -> bool:
    slot = handout.slot_of(cell)
    return slot is not None and slot.role == Role.TEST


def _is_answer_code(handout: Handout, cell: Cell) -> bool:
    return cell["cell_type"] == "code" and not _is_test(handout, cell)


def _code(key: Key, handout: Handout, cell: Cell, mends: Mends | None) -> Code:
    source, is_test = code_for(key, handout, cell), _is_test(handout, cell)
    return Code(mends.applied_to(source, is_test) if mends else source, is_test)
