"""Weighing the evidence on every pair, and keeping the few that are worth a person's time."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..model.assignment import Assignment
from ..record.class_results import class_results
from ..record.gradebook import open_gradebook
from ..record.handed_out import load_handed_out
from ..record.receipts import load_receipts, partners
from ..support.errors import NeedsAPerson
from .context import context
from .passages import Kind, Map, SharedWording, shared_wording
from .reading import Location, Work, WorkReader
from .traces import SharedTraces, shared_cell_ids, shared_wrong_answers

WORTH_A_LOOK = 1  # the least strength of a pair that is listed
SHARES_COPIED = (0.1, 0.5, 0.9)  # of the answers; a copier is as likely to take any of these

Evidence = SharedWording | SharedTraces


@dataclass(frozen=True)
class Pair:
    one: int  # places in `ClassComparison.works`
    other: int
    strength: float  # the logarithm of the odds, if honest answers were independent
    evidence: dict[Location, list[Evidence]]  # the strongest first
    context: Sequence[str] = ()


@dataclass(frozen=True)
class ClassComparison:
    works: list[Work]  # the solutions come last
    pairs: list[Pair]  # the most alike first
    unread: dict[str, str]  # for each student whose work could not be read, the reason

    @property
    def submissions(self) -> int:
        return len(self.works) - 1


def compare(assignment: Assignment, spread: Map = map) -> ClassComparison:
    """Compare the whole class. `spread` may share the work of finding phrases among processes."""
    with open_gradebook(assignment.course, to_read=True) as gradebook:
        groups = partners(load_receipts(gradebook, assignment.name))
        reader = WorkReader(assignment, load_handed_out(gradebook, assignment.name))
        results = {r.student: r for r in class_results(gradebook, assignment, reread_work=False)}
    handed_in: dict[str, Work] = {}
    unread = {}
    for student in assignment.course.students_who_submitted(assignment.name):
        try:
            work = reader.student(student)
        except (NeedsAPerson, OSError) as problem:
            unread[student] = str(problem)
            continue
        # A group's work counts once, or its own members would make it look common.
        earlier = (handed_in[each] for each in groups.get(student, ()) if each in handed_in)
        if same := next((each for each in earlier if each.texts == work.texts), None):
            same.partners.append(student)
        else:
            handed_in[student] = work
    works = [*handed_in.values(), reader.solutions()]
    evidence: list[Evidence] = [
        *shared_wording(works, reader.given(), spread),
        *shared_wrong_answers(assignment, works),
        shared_cell_ids(works),
    ]
    pairs = [
        replace(pair, context=list(context(works[pair.one], works[pair.other], results)))
        for pair in _worth_a_look(evidence, len(works))
        if works[pair.other].student not in groups.get(works[pair.one].student, ())
    ]
    return ClassComparison(works, pairs, unread)


def _comments_once(evidence: Sequence[Evidence], odds: NDArray[np.float64]) -> NDArray[np.float64]:
    """Count only each pair's strongest comment, as a template or habit repeats one everywhere.

    `odds` has a row for each piece of evidence and a column for each pair.
    """
    rows = np.flatnonzero(
        [isinstance(e, SharedWording) and e.kind == Kind.COMMENTS for e in evidence]
    )
    if len(rows):
        is_strongest = np.arange(len(rows))[:, None] == odds[rows].argmax(axis=0)
        odds[rows] = np.where(is_strongest, odds[rows], np.minimum(odds[rows], 1))
    return odds


def _worth_a_look(evidence: Sequence[Evidence], size: int) -> list[Pair]:
    """Each piece of evidence gives the odds that an answer was copied. A question counts once, by
    its strongest. Distinctive answers that are not alike count against the pair."""
    one, other = sum((each.odds > 1 for each in evidence), sparse.csr_array((size, size))).nonzero()
    if not len(one):
        return []
    odds = _comments_once(evidence, np.array([each.odds[one, other] for each in evidence], float))
    strongest: dict[Location, NDArray[np.float64]] = defaultdict(lambda: np.zeros(len(one)))
    counts: dict[Location, NDArray[np.bool_]] = defaultdict(lambda: np.zeros(len(one), bool))
    for each, found in zip(evidence, odds, strict=True):
        strongest[each.place] = np.maximum(strongest[each.place], found)
        counts[each.place] |= found > 0
        if isinstance(each, SharedWording):
            counts[each.place] |= each.is_distinctive[one] & each.is_distinctive[other]
    by_place = np.array([np.where(counts[place], strongest[place], 1) for place in strongest])
    by_share = [np.log(1 - share + share * by_place).sum(axis=0) for share in SHARES_COPIED]
    # In a larger class, each student has more classmates to resemble by chance.
    strengths = np.logaddexp.reduce(by_share) - np.log(len(SHARES_COPIED) * size)

    pairs = []
    for at in np.flatnonzero(strengths >= WORTH_A_LOOK):
        telling: dict[Location, list[Evidence]] = defaultdict(list)
        for found, each in sorted(zip(odds, evidence, strict=True), key=lambda e: -e[0][at]):
            if found[at] > 1:
                telling[each.place].append(each)
        pairs.append(Pair(int(one[at]), int(other[at]), float(strengths[at]), dict(telling)))
    return sorted(pairs, key=lambda pair: (-pair.strength, pair.one, pair.other))
