"""How a rule about wording is applied."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..clauses import Clause
from ..phrases import Phrases
from ..result import Finding
from ..stance import HEDGE, NEGATION


@dataclass(frozen=True)
class Rule:
    """A clause has the `fault` if it `says` this, with no negation or hedge leading up to it."""

    fault: str
    says: Phrases
    unless: Phrases  # an innocent use of the same words
    about: Phrases | None = None  # what the clause must also mention

    def findings(self, claims: list[Clause]) -> Iterator[Finding]:
        return (Finding(self.fault, c.words) for c in claims if self._broken_by(c.text))

    def _broken_by(self, text: str) -> bool:
        match = self.says.first_in(text)
        if not match or self.unless.found_in(text):
            return False
        if self.about and not self.about.found_in(text):
            return False
        lead_in = text[: match.end()]
        return not (NEGATION.found_in(lead_in) or HEDGE.found_in(lead_in))
