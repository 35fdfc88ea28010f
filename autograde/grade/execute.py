"""Running notebooks' cells: first as Jupyter would, and then with mends if their errors allow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rsq_helpers.grader import ID_VARIABLE

from ..judge.keyed import code_for
from ..keys import Key
from ..model.assignment import Assignment
from ..model.handout import Cell, Handout, name_of
from ..model.witness import Witness, errors_in
from ..repair.mends import Mends
from ..run.job import Code, Job, JobResult, Run
from ..support.errors import NeedsAPerson
from ..support.files import Files

MOST_MENDS = 6  # runs after the first
Notebooks = list[tuple[Handout, list[Cell]]]


@dataclass(frozen=True)
class Executed:
    result: JobResult
    notes: list[str] = field(default_factory=list)  # of the mends
    has_stand_in: bool = False


def execute(
    assignment: Assignment,
    notebooks: Notebooks,
    files: Files,
    run: Run,
    student_id: str | None = None,
    witnesses: Mapping[str, Witness] | None = None,
) -> Executed:
    """Fills in the cells' outputs, from the run that got furthest. `witnesses` are by notebook."""
    key = assignment.key
    best = Executed(run_once(notebooks, files, run, key, student_id))
    if not (fewest := _stops(notebooks)):
        return best
    code = (c["source"] for h, cells in notebooks for c in cells if _is_answer_code(h, c))
    shared = assignment.course.read_only_folders
    mends = Mends("\n".join(code), assignment.fixed_files | files, shared)
    for _ in range(MOST_MENDS):
        if not _add_mends(mends, notebooks, witnesses or {}):
            break
        try:
            result = run_once(notebooks, files, run, key, student_id, mends)
        except NeedsAPerson:  # it ran out of time
            break
        if (stops := _stops(notebooks)) != fewest and len(stops) <= len(fewest):
            best, fewest = Executed(result, list(mends.notes.values()), mends.has_stand_in), stops
    _fill_in(notebooks, best.result)
    return best


def run_once(
    notebooks: Notebooks,
    files: Files,
    run: Run,
    key: Key,
    student_id: str | None = None,
    mends: Mends | None = None,
) -> JobResult:
    set_id = Code(f"__import__('os').environ[{ID_VARIABLE!r}] = {student_id!a}", is_test=True)
    first = [] if student_id is None else [set_id]
    code = [
        first + [_code(key, handout, cell, mends) for cell in _to_run(handout, cells)]
        for handout, cells in notebooks
    ]
    names = [handout.name for handout, _ in notebooks]
    result = run(Job(code, (files | mends.files) if mends else files, names))
    for outputs in result.outputs:
        del outputs[: len(first)]
    _fill_in(notebooks, result)
    return result


def _fill_in(notebooks: Notebooks, result: JobResult) -> None:
    for (handout, cells), all_outputs in zip(notebooks, result.outputs, strict=True):
        pairs = zip(_to_run(handout, cells), all_outputs, strict=True)
        for count, (cell, outputs) in enumerate(pairs, 1):
            cell.update(outputs=outputs, execution_count=count)
            for output in outputs:
                if output["output_type"] == "execute_result":
                    output["execution_count"] = count


def _stops(notebooks: Notebooks) -> set[tuple[str, int, int]]:
    """Gives the notebook, cell and line of each error."""
    return {(h.name, at, e.line) for h, cells in notebooks for at, e in errors_in(cells).items()}


def _add_mends(mends: Mends, notebooks: Notebooks, witnesses: Mapping[str, Witness]) -> bool:
    """Learn a mend from each error that the student did not see, and say whether any is new."""
    is_new = False
    for handout, cells in notebooks:
        witness = witnesses.get(handout.name, Witness())
        for at, error in errors_in(cells).items():
            if not witness.saw(handout, cells[at], error):
                where = f"{name_of(cells[at]) or f'cell {at + 1}'} of {handout.file_name}"
                is_new |= mends.add(error, witness.got_past(handout, cells[at], error), where)
    return is_new


def _to_run(handout: Handout, cells: Sequence[Cell]) -> list[Cell]:
    """Tags here are the instructor's: repair has dropped the student's."""
    return [
        cell
        for cell in cells
        if cell["cell_type"] == "code"
        and ("skip-execution" not in cell["metadata"].get("tags", ()) or handout.is_test(cell))
    ]


def _is_answer_code(handout: Handout, cell: Cell) -> bool:
    return cell["cell_type"] == "code" and not handout.is_test(cell)


def _code(key: Key, handout: Handout, cell: Cell, mends: Mends | None) -> Code:
    source, is_test = code_for(key, handout, cell), handout.is_test(cell)
    return Code(mends.applied_to(source, is_test) if mends else source, is_test)
