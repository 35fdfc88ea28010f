"""Finding each of the assignment's notebooks among the files that a student handed in."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath

from ..model.assignment import Assignment
from ..model.handout import Handout
from ..support.errors import NeedsAPerson
from ..support.files import TIMESTAMP, Files
from .match import evidence, match_cells, resemblance
from .modules import other_versions, renamed_copy
from .parse import FoundCell, looks_like_notebook, parse_file
from .rebuild import Rebuilt, rebuild

RECOGNISED = 0.4  # a notebook with less of the instructor's text is taken for another one


@dataclass(frozen=True)
class Submission:
    notebooks: list[Rebuilt]  # those handed in, in the assignment's order
    files: Files  # what the notebooks find beside them, apart from the instructor's files
    edited: Files  # the student's versions of the instructor's files, which those replace
    unused: dict[str, list[str]]  # for a file that students write, others that may be meant
    notes: list[str]


def repair(assignment: Assignment, files: Files) -> Submission:
    candidates: dict[str, dict[str, Rebuilt]] = defaultdict(dict)
    rejected: dict[str, str] = {}
    for path, content in sorted(files.items()):
        if path not in assignment.files and looks_like_notebook(path, content):
            try:
                cells = parse_file(path, content, assignment.course.limits)
                notebook = recognise(assignment.handouts, path, cells)
                candidates[notebook.handout.name][path] = notebook
            except NeedsAPerson as problem:
                rejected[path] = str(problem)
    if not candidates and not rejected:
        found = ", ".join(sorted(files.keys() - {TIMESTAMP})[:5]) or "nothing"
        wanted = ", ".join(handout.file_name for handout in assignment.handouts)
        raise NeedsAPerson(f"There is no notebook (found {found}). Add {wanted} to the folder.")

    notes: list[str] = []
    chosen: dict[str, Rebuilt] = {}
    for handout in assignment.handouts:
        if handout.file_name in rejected:
            raise NeedsAPerson(rejected[handout.file_name])
        name = _choose(handout, candidates[handout.name])
        if rejected and (name is None or not candidates[handout.name][name].work):
            raise NeedsAPerson(next(iter(rejected.values())))  # the work may be in that file
        if name is None:
            notes.append(f"{handout.file_name} was not handed in, so its questions score 0.")
            continue
        if name != handout.file_name:
            notes.append(f"Graded {name} as {handout.file_name}.")
        chosen[name] = candidates[handout.name][name]
        where = f"{handout.file_name}: " if assignment.handouts[1:] else ""
        notes += dict.fromkeys(where + note for note in chosen[name].notes)
    notes += [f"Left out {name}, which is not one of the notebooks asked for." for name in rejected]
    beside = _seen_from_notebook(files, chosen)
    edited = {
        name: content
        for name, content in beside.items()
        if name in assignment.fixed_files and not assignment.was_handed_out(name, content)
    }
    notes += [f"Used the instructor's copy of {name}, which differed." for name in edited]
    unused = other_versions(assignment, beside)
    for wanted, names in unused.items():
        if copy := renamed_copy(assignment, beside, wanted, names):
            names.remove(copy)
            beside[wanted] = beside[copy]
            notes.append(f"Used {copy} as {wanted}.")
    files = _not_in_the_way(assignment, beside)
    return Submission(list(chosen.values()), files, edited, unused, notes)


def recognise(handouts: list[Handout], name: str, cells: list[FoundCell]) -> Rebuilt:
    """Rebuild the cells as the handout that they resemble most."""
    tried = [(handout, match_cells(handout, cells)) for handout in handouts]
    handout, matches = max(
        tried,
        key=lambda t: (evidence(t[1]), resemblance(t[0], cells, t[1]), t[0].file_name == name),
    )
    names = {cell.name for cell in cells if cell.name}
    mostly_foreign = len(names - handout.named.keys()) > len(names) / 2
    if resemblance(handout, cells, matches) < RECOGNISED or mostly_foreign:
        raise NeedsAPerson(
            f"{name} has few of this assignment's cells, so it seems to be another notebook. "
            "Ask the student for the right one."
        )
    return rebuild(handout, cells, matches)


def _choose(handout: Handout, candidates: dict[str, Rebuilt]) -> str | None:
    worked_on = {name: each for name, each in candidates.items() if each.work} or candidates
    if len({tuple(each.work) for each in worked_on.values()}) > 1:
        raise NeedsAPerson(
            f"{' and '.join(worked_on)} are different versions of {handout.file_name}. "
            "Move out the ones that should not count."
        )
    return handout.file_name if handout.file_name in worked_on else next(iter(worked_on), None)


def _seen_from_notebook(files: Files, chosen: dict[str, Rebuilt]) -> Files:
    folder = f"{PurePosixPath(next(iter(chosen))).parent}/"
    beside = {name.removeprefix(folder): files[name] for name in sorted(files, key=len)}
    for name in chosen:
        del beside[name.removeprefix(folder)]
    return beside | {notebook.handout.file_name: files[name] for name, notebook in chosen.items()}


def _not_in_the_way(assignment: Assignment, beside: Files) -> Files:
    """Return the student's files, less any that the instructor's files replace."""
    beside = assignment.starting_files | beside
    folders = {str(parent) for name in assignment.files for parent in PurePosixPath(name).parents}
    return {
        name: content
        for name, content in beside.items()
        if name not in assignment.fixed_files
        and name not in folders
        and not any(str(parent) in assignment.files for parent in PurePosixPath(name).parents)
    }
