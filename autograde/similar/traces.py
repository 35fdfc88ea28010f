"""Evidence from things that two submissions have in common and hardly any other has."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from scipy import sparse

from rsq_helpers.marking import Outcome

from ..model.assignment import Assignment
from ..model.graded import finding_of, first_error, graded_path, read_cells
from ..model.handout import Cell, Role, name_of
from ..model.questions import Question, questions_of
from ..pages.wording import counted, shortened
from .reading import SOLUTIONS, Location, Work

CELL_IDS = Location("", "cell ids")
CELL_ID_ODDS = 1e5  # for each submission in the class, which is enough alone
MOST_WITH_AN_ID = 25
PIECE = re.compile(r"\w+|\S")
COMMENT = re.compile(r"#.*")
GIVING_UP = frozenset(
    ["pass", "return", "None", "NULL", "NA", "0", "1", ".", "=", "<", "-", '"', "'"]
)


@dataclass
class SharedTraces:
    place: Location
    odds: sparse.csr_array
    says: Callable[[int, int], str]


class WrongAnswer(NamedTuple):
    same_as: Hashable
    shown: str = ""  # empty if the answer is right, which clears anyone else who gave it


def shared_cell_ids(works: Sequence[Work]) -> SharedTraces:
    """Find pairs with the same random cell ids. Ids that many have came from another handout."""
    most = min(MOST_WITH_AN_ID, max(2, len(works) // 4))
    shared = _in_common([work.cell_ids for work in works], most)

    def says(one: int, other: int) -> str:
        ids = sorted(map(str, shared[one, other]))
        return (
            f"The notebooks have {counted(len(ids), 'cell id')} in common that no release has, "
            f"such as {ids[0][:64]}. Jupyter draws these at random, so both came from one file: a "
            "student's, or a copy that was handed out other than by rsq release."
        )

    return SharedTraces(CELL_IDS, _matrix(shared, CELL_ID_ODDS * len(works), len(works)), says)


def shared_wrong_answers(assignment: Assignment, works: Sequence[Work]) -> Iterator[SharedTraces]:
    """Find pairs with the same rare wrong answer in graded work, other than a slip in the key."""
    most = min(5, max(2, len(works) // 10))
    for handout in assignment.handouts:
        tests = [q for q in questions_of(handout) if q.slot.role == Role.TEST and q.answers]
        wrong: dict[Location, list[dict[Hashable, str]]] = defaultdict(lambda: [{} for _ in works])
        right: set[tuple[Location, Hashable]] = set()
        for at, work in enumerate(works):
            if work.student == SOLUTIONS:
                continue
            cells = read_cells(graded_path(assignment, work.student, handout))
            named = {name_of(cell): cell for cell in cells}
            seen: dict[Location, list[WrongAnswer]] = defaultdict(list)
            for question in tests:
                place = Location(handout.name, question.answers[-1].name)
                test, answer = named.get(question.slot.name), named.get(place.cell)
                handed_in = work.texts.get((place, handout.language))
                if test and answer and handed_in and answer["source"].strip() in handed_in:
                    seen[place] += _wrong_answers(question, test, answer)
            for place, answers in seen.items():
                wrong[place][at] = {each.same_as: each.shown for each in answers if each.shown}
                right |= {(place, a.same_as) for a in answers if a.same_as not in wrong[place][at]}
        for place, given in wrong.items():
            rare = [[each for each in one if (place, each) not in right] for one in given]
            yield _wrong_at(place, given, _in_common(rare, most))


def _wrong_answers(question: Question, test: Cell, answer: Cell) -> Iterator[WrongAnswer]:
    finding, error = finding_of(test), first_error(test)
    if finding and (finding.verdict.slip or isinstance(finding.given, str)):
        return  # of a few letters, some are bound to agree
    is_wrong = finding.verdict.outcome == Outcome.WRONG if finding else error is not None
    if is_wrong and finding and finding.given not in (None, 0, 1):
        yield WrongAnswer(f"{finding.given:.6g}", f"the same wrong number, {finding.given:.6g}")
    said = str(error["evalue"]) if error and error["ename"] == "AssertionError" else ""
    if re.search(r"\d", said) and said not in question.slot.cell["source"]:
        yield WrongAnswer(
            said, f"answers that fail a test with the same words, “{shortened(said.strip(), 100)}”"
        )
    code = PIECE.findall(COMMENT.sub("", answer["source"]))
    if set(code) - set(PIECE.findall(question.answers[-1].released)) - GIVING_UP:
        yield WrongAnswer(tuple(code), "the same wrong code" if is_wrong else "")


def _wrong_at(
    place: Location, given: list[dict[Hashable, str]], shared: dict[tuple[int, int], list[Hashable]]
) -> SharedTraces:
    def says(one: int, other: int) -> str:
        answer = shared[one, other][0]
        others = sum(answer in each for each in given) - 2
        rest = f"So did {counted(others, 'other')}." if others else "Nobody else did."
        return f"Both gave {given[one][answer]}. {rest}"

    # About one classmate in the whole class would have given it by chance.
    return SharedTraces(place, _matrix(shared, len(given), len(given)), says)


def _in_common(
    things: Sequence[Iterable[Hashable]], most_holders: int
) -> dict[tuple[int, int], list[Hashable]]:
    holders = defaultdict(list)
    for at, own in enumerate(things):
        for thing in own:
            holders[thing].append(at)
    shared = defaultdict(list)
    for thing, few in holders.items():
        for pair in combinations(few if len(few) <= most_holders else (), 2):
            shared[pair].append(thing)
    return shared


def _matrix(pairs: Iterable[tuple[int, int]], odds: float, size: int) -> sparse.csr_array:
    matrix = sparse.dok_array((size, size))
    for pair in pairs:
        matrix[pair] = odds
    return matrix.tocsr()
