"""Grading one student's folder. Whatever is in it, the rest of the class goes on."""

import errno
from collections.abc import Iterator, Sequence

from rsq_helpers.marking import Outcome
from rsq_helpers.personal import normalise_id

from ..judge.ids import IdEvidence
from ..judge.notebook import clues_for
from ..model.assignment import Assignment
from ..model.holds import Cause, Hold, name_id, ungradable
from ..model.marked_work import marked_work
from ..record.decisions import Decision, chosen_id, standing
from ..record.trials import Trial
from ..record.writer import Graded
from ..repair.folder import outline_digest, read_folder
from ..run.job import Run
from ..support.errors import CannotRun, NeedsAPerson
from ..support.files import TIMESTAMP, Files, digest
from .marking import JudgedWork, mark
from .trial import as_tried


def grade_student(
    assignment: Assignment, student: str, run: Run, trial: Trial, decisions: Sequence[Decision] = ()
) -> Graded:
    course, graded = assignment.course, Graded(student)
    folder = course.submitted(student, assignment.name)
    try:
        handed_in = read_folder(course, folder)
        graded.work = digest(handed_in.files)
        graded.content = digest({n: data for n, data in handed_in.files.items() if n != TIMESTAMP})
        decisions = standing(list(decisions), graded.content)
        graded.id_chosen = chosen_id(decisions)
        if TIMESTAMP in handed_in.files:
            graded.timestamp = course.time_handed_in(student, assignment.name)
            if graded.timestamp is None and handed_in.files[TIMESTAMP].strip():
                raise NeedsAPerson(
                    f"{TIMESTAMP} holds no time. Write one such as 2027-01-31 17:00:00 UTC."
                )
        marked = mark(assignment, handed_in.files, as_tried(run, trial), student, graded.id_chosen)
        notebooks = {n.handout.file_name: n.handout.to_file(n.cells) for n in marked.notebooks}
        graded.id_evidence = id_evidence(assignment, student, marked)
        cells = {notebook.handout.name: notebook.cells for notebook in marked.notebooks}
        graded.marked_work = marked_work(assignment, cells, marked.files, handed_in.files)
    except NeedsAPerson as problem:
        graded.holds = [ungradable(str(problem))]
        if not graded.content and not folder.is_symlink():
            graded.content = outline_digest(course, folder)
        return graded
    except CannotRun:
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise
        cause = f"{type(error).__name__}: {error}"[:300]
        graded.holds = [ungradable(f"Grading failed ({cause}). Check the files and the key.")]
        return graded

    graded.scores, attempted = dict.fromkeys(assignment.points, 0), set()
    for notebook in marked.notebooks:
        name, verdicts = notebook.handout.name, notebook.verdicts.items()
        graded.scores |= {(name, cell): score for cell, score in notebook.scores.items()}
        graded.unanswered |= {(name, cell) for cell in notebook.unanswered}
        attempted |= {(name, test) for test, v in verdicts if v.outcome != Outcome.UNATTEMPTED}
    graded.blank = [test for test in assignment.tests if test not in attempted]
    decided = {decision.hold.key for decision in decisions}
    for hold in marked.holds:
        if hold.key not in decided:
            graded.scores |= dict.fromkeys(hold.tests)
    graded.holds = [*marked.holds, *_mixed_ids(student, marked)]
    graded.notes = handed_in.notes + marked.notes
    graded.id_used = marked.student_id
    graded.files = _without_notebooks(marked.files) | notebooks
    return graded


def id_evidence(assignment: Assignment, student: str, marked: JudgedWork) -> IdEvidence | None:
    """Gather what the work says about its id, or None if the id decides no mark."""
    used, username = marked.student_id, normalise_id(student)
    if used is None or not any(notebook.has_answers for notebook in marked.notebooks):
        return None
    given = {name: clue for n in marked.notebooks for name, clue in n.given.items()}
    right = {used: {name: clue for n in marked.notebooks for name, clue in n.right.items()}}
    if username != used:
        right[username] = clues_for(marked.notebooks, username, if_of_use=True)
    return IdEvidence(given, right)


def _mixed_ids(student: str, marked: JudgedWork) -> Iterator[Hold]:
    if len(marked.student_ids) > 1:
        yield Hold(
            Cause.ID,
            f"The notebooks were done with {' and '.join(map(name_id, marked.student_ids))}.",
            "Ask the student if need be, and settle it in rsq review.",
            other_id=normalise_id(student),
        )


def _without_notebooks(files: Files) -> Files:
    """Drop the notebooks, since nbgrader takes any in a graded folder for the assignment's."""
    return {
        name: data for name, data in files.items() if "/" in name or not name.endswith(".ipynb")
    }
