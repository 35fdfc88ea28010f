"""Whose own numbers was the work done with? A final mark needs the student's own."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from rsq_helpers.personal import normalise_id

from ..model.holds import Cause, Hold, name_id
from .fit import Clues, IdFit

MOST_NAMED = 5


@dataclass(frozen=True)
class IdEvidence:
    """What grading keeps of work that has own numbers and some answers. Stored by name."""

    given: Clues = field(default_factory=dict)
    right: dict[str, Clues] = field(default_factory=dict)  # for the id used, and the username


@dataclass(frozen=True)
class Claim:
    """One student, whether or not they handed anything in."""

    student: str
    other_names: Collection[str] = ()  # their email address, number and full name
    partners: Collection[str] = ()  # in a group that hands in one notebook
    id_used: str | None = None
    evidence: IdEvidence | None = None  # without it, the id decides no mark

    @property
    def names(self) -> set[str]:
        """Give the names that are this student's besides the username."""
        names = set(map(normalise_id, self.other_names))
        return (names | {name.partition("@")[0] for name in names}) - {""}

    @property
    def is_own(self) -> bool:
        return self.id_used in {*map(normalise_id, [self.student, *self.partners]), *self.names}


def id_holds(
    claims: Sequence[Claim], solutions_id: str | None, right: dict[str, Clues]
) -> Iterator[tuple[str, Hold]]:
    """Yield each hold for an id, with its student.

    `right` has the right answers for a blank id and for the solutions' id.
    """
    owners, users, table = _owners(claims), defaultdict(set), dict(right)
    for claim in claims:
        users[claim.id_used].add(claim.student)
        for each, clues in claim.evidence.right.items() if claim.evidence else ():
            table[each] = table.get(each, {}) | clues
    fit = IdFit(table)
    for claim in claims:
        used, username = claim.id_used, normalise_id(claim.student)
        if used is None or claim.evidence is None:
            continue
        team = {claim.student, *claim.partners}
        reasons = list(_misuse(used, team, owners.get(used, set()), users[used], solutions_id))
        better = fit.better_id(claim.evidence.given, used, ["", username, solutions_id or ""])
        if better is not None:
            whose = "the solutions'" if better == solutions_id else _owned_by(better, team, owners)
            reasons.append(
                f"Its typed answers fit {name_id(better)}{f' ({whose})' if whose else ''} far "
                f"better than {name_id(used)}, which it was marked against."
            )
        if reasons:
            other = username if better is None else better
            next_step = "Ask the student if need be, and settle it in rsq review."
            hold = Hold(
                Cause.ID, " ".join(reasons), next_step, {}, None if other == used else other
            )
            yield claim.student, hold


def _owners(claims: Sequence[Claim]) -> dict[str, set[str]]:
    """A username belongs to its student, even if it is also a classmate's name."""
    by_username, by_other_name = defaultdict(set), defaultdict(set)
    for claim in claims:
        by_username[normalise_id(claim.student)].add(claim.student)
        for name in claim.names:
            by_other_name[name].add(claim.student)
    return by_other_name | by_username


def _misuse(
    used: str, team: set[str], owners: set[str], users: set[str], solutions_id: str | None
) -> Iterator[str]:
    if not used:
        yield "The work was done with a blank id."
    elif owners & team:
        if namesakes := (owners & users) - team:
            yield f"The work was done with the id '{used}', as was that of {_named(namesakes)}."
    elif used == solutions_id:
        yield f"The work was done with the solutions' id, '{used}'."
    elif owners:
        yield f"The work was done with the id '{used}', which belongs to {_named(owners)}."
    elif others := users - team:
        yield f"The work was done with the id '{used}', as was that of {_named(others)}."


def _owned_by(student_id: str, team: set[str], owners: dict[str, set[str]]) -> str:
    found = owners.get(student_id, set())
    return "their own" if found & team else f"{_named(found)}'s" if found else ""


def _named(students: set[str]) -> str:
    names = sorted(students)
    return ", ".join(names[:MOST_NAMED]) + (" and others" if names[MOST_NAMED:] else "")
