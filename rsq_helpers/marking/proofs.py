"""Proofs built by choosing steps and putting them in order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Any

from ..personal import Options
from .expected import Expected, Slip
from .reading import as_letters
from .verdict import Unmarkable, Verdict


@dataclass(frozen=True)
class Proof(Expected):
    """`steps` maps each true step to the steps that it rests on; all other options are false.

    Steps are named by words that only they contain. Any order that respects `steps` is right.
    Each insertion or deletion needed to reach such an order costs one step's share of the credit.
    """

    options: Options
    steps: Mapping[str, Sequence[str]]
    slips: Sequence[Slip] = ()  # what to say about a false step

    def compare(self, value: Any) -> Verdict:
        given = as_letters(value, self.options.letters)
        if len(given) > 2 * len(self.options):
            raise Unmarkable("The proof has far more steps than are offered. Use each step once.")
        rests_on = self.rests_on()
        kept = _longest_valid_part([step for step in given if step in rests_on], rests_on)
        edits = (len(given) - kept) + (len(rests_on) - kept)
        if edits == 0:
            return Verdict.earning(1)
        return self._name_first_fault(given, rests_on, max(0.0, 1 - edits / len(rests_on)))

    def rests_on(self) -> dict[str, set[str]]:
        """Map each step's letter to everything that must come before it, directly or not."""
        letter = self.options.letter_of
        direct = {letter(step): set(map(letter, needs)) for step, needs in self.steps.items()}
        closed: dict[str, set[str]] = {}
        for step in TopologicalSorter(direct).static_order():
            closed[step] = direct.get(step, set()).union(*(closed[s] for s in direct.get(step, ())))
        return closed

    def _name_first_fault(
        self, given: str, rests_on: dict[str, set[str]], credit: float
    ) -> Verdict:
        slips = {self.options.letter_of(slip.value): slip for slip in self.slips}
        for done, step in enumerate(given):
            where = f"Step {done + 1} ({step})"
            if slip := slips.get(step):
                message = f"{where} does not follow. {slip.say}"
                return Verdict.earning(credit, message, slip.name or slip.say, slip.lesson)
            if step not in rests_on:
                return Verdict.earning(credit, f"{where} does not follow: it is false in general.")
            if step in given[:done]:
                return Verdict.earning(credit, f"{where} repeats an earlier step.")
            if not rests_on[step] <= set(given[:done]):
                reason = "it uses something that has not been shown yet"
                return Verdict.earning(credit, f"{where} does not follow: {reason}.")
        return Verdict.earning(credit, "Each step follows, but the proof stops short of its goal.")


def _longest_valid_part(steps: list[str], rests_on: dict[str, set[str]]) -> int:
    """Count the most steps that can stay where they are.

    "Stands before a step that it rests on, or before a copy of itself" is a partial order on the
    places, and those that can stay are an antichain of it. By Dilworth's theorem the largest has
    all the places less a maximum matching.
    """
    clashes = [
        [later for later in range(at + 1, len(steps)) if steps[later] in {step, *rests_on[step]}]
        for at, step in enumerate(steps)
    ]
    matched: dict[int, int] = {}

    def augment(at: int, seen: set[int]) -> bool:
        for later in clashes[at]:
            if later not in seen:
                seen.add(later)
                if later not in matched or augment(matched[later], seen):
                    matched[later] = at
                    return True
        return False

    return len(steps) - sum(augment(at, set()) for at in range(len(steps)))
