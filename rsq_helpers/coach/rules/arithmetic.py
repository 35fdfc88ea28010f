"""Compares the shares in a text with R²: swapped with the residual share, or simply wrong."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from ..clauses import Clause, whole_text
from ..phrases import Phrases
from ..result import Finding
from ..shares import Share, shares_in
from ..stance import NEGATION
from .miss_size import is_about_miss_size
from .terms import EXPLAINS, FIT, OTHER_FACTORS, R2_ITSELF, VARIATION

_ACCOUNTS_FOR = Phrases(rf"""{EXPLAINS} | captur\w+ | describe[sd]? | cover(?:s | ed)?
    | remove[sd] | (?:picks? | picked | soaks?) up | attribut\w+ | caus(?:es? | ed) | due to
    | responsible | determine[sd] | drives | driven | tracks | tracked | ssr | associated | handles
    | because of | to do with | related | linked | tied | put down to | (?:comes? | came) from
    | (?:predicted | predictable) (?:by | from)
    | {FIT} (?:only )?(?:gets | catches | predicts | reproduces | for(?= \S+%$))""")
_LEFT_OVER = Phrases(rf"""{OTHER_FACTORS} | unexplained | unaccounted | residuals? | left | leftover
    | leaves | remains? | remained | remaining | remainder | rest | miss | misses | missed | sse
    | (?:is | as | to | just) error | the other | mystery | (?:around | about) the (?:\S+ )?line""")
_PUT_DOWN_TO_LEFT_OVER = Phrases(rf"(?:for )?(?:only )?(?:by |to )?(?:the )?{_LEFT_OVER}")
# Beside the other share, these mean only "the rest of it", which may be either part.
_THE_REMAINDER = Phrases("left | leaves | remain(?:s | ed | ing | der)? | rest | the other")
_REST_TO_THE_FIT = Phrases(rf"""{FIT} (?:for | does | takes | gets | has | {EXPLAINS}(?: for)?) the
    (?:rest | remainder)""")
_OUT_OF_REACH = Phrases("(?:outside | beyond) (?:of )?(?:what | the) | escap\\w+ | elude[sd]")
_ERROR_REMOVED = Phrases(r"(?:remov | reduc | cut | lower | smaller | shrink | eliminat)\w*")
_STATES_R2 = Phrases(r"r2 (?:value )?(?:is | was | equals) (?:about )?\S+%$")
_ANOTHER_QUANTITY = Phrases("""adjusted | held out | test (?:set | data) | correlation | slope | if
    | would | confidence | threshold | another | previous | earlier | except | apart from
    | (?:all | everything) (?:but | bar | save) | aside from | other than | but for""")
_ASIDES = {",", "(", ")", ":", "and", "—", "–", "-"}


class Part(Enum):
    """A share is said to be one of these parts of the variation."""

    ACCOUNTED = auto()
    LEFT_OVER = auto()
    UNCLEAR = auto()


@dataclass(frozen=True)
class Statement:
    share: Share
    part: Part
    words: str

    def agrees_with(self, r2: float) -> bool:
        return (self.part is not Part.LEFT_OVER and self.share.covers(r2)) or (
            self.part is not Part.ACCOUNTED and self.share.covers(1 - r2)
        )


def number_faults(
    clauses: list[Clause], claims: list[Clause], r2: float | None
) -> Iterator[Finding]:
    if r2 is None or r2 < 0:  # a negative R² is no share of anything
        return
    said = list(statements(clauses, claims)) or list(_stated_values(claims))
    # Beside the right share, any other figure probably belongs to something else.
    if any(s.part is Part.ACCOUNTED and s.share.exact and s.agrees_with(r2) for s in said):
        return
    # If the fit has "the rest", then "accounts for 30%" is said of other things.
    if _REST_TO_THE_FIT.found_in(whole_text(claims)):
        said = [s for s in said if s.part is not Part.ACCOUNTED or not s.share.covers(1 - r2)]
    for statement in said:
        if not statement.agrees_with(r2):
            swapped = statement.agrees_with(1 - r2)
            yield Finding("reversed" if swapped else "wrong-number", statement.words)


def statements(clauses: list[Clause], claims: list[Clause]) -> Iterator[Statement]:
    """Yield each share that the text gives as a part of the variation."""
    mentioned = {share for clause in clauses for share in shares_in(clause.text)}
    for index, clause in enumerate(claims):
        both = list(shares_in(clause.text))
        if len(both) == 2 and both[0].completes(both[1]) and _LEFT_OVER.found_in(clause.text):
            continue  # both parts in one clause, and no telling which words go with which
        shares = list(shares_in(R2_ITSELF.rewrite(clause.text, lambda _: "r2")))
        if len(shares) > 1:  # as in "0.64 means 80% of the variation"
            shares = [share for share in shares if share.of_something]
        if (
            len(shares) != 1
            or _ANOTHER_QUANTITY.found_in(clause.text)
            or is_about_miss_size(clause)
        ):
            continue
        (share,) = shares
        text = f"leaves {clause.text}" if clause.join == "leaving" else clause.text
        part = _part(text)
        if _THE_REMAINDER.found_in(text) and any(map(share.completes, mentioned)):
            names_residuals = (
                _part(_THE_REMAINDER.rewrite(text, lambda _: "that")) is Part.LEFT_OVER
            )
            part = Part.LEFT_OVER if names_residuals else Part.UNCLEAR
        if part is None and share.of_something:
            part = _part_named_later(claims[index + 1 : index + 4])
        if part is None and clause.join == ":" and index:  # "Explained: 70%"
            part = _part(claims[index - 1].text)
        if part or (share.of_something and VARIATION.found_in(clause.text)):
            yield Statement(share, part or Part.UNCLEAR, clause.words)


def _stated_values(claims: list[Clause]) -> Iterator[Statement]:
    for clause in claims:
        if _STATES_R2.found_in(clause.text) and not _ANOTHER_QUANTITY.found_in(clause.text):
            for share in list(shares_in(clause.text))[-1:]:
                yield Statement(share, Part.ACCOUNTED, clause.words)


def _part(text: str) -> Part | None:
    """Find the part that a text names first: "explains 70% with the rest left" is the explained."""
    if _OUT_OF_REACH.found_in(text):
        return Part.UNCLEAR
    accounts, left = _ACCOUNTS_FOR.first_in(text), _LEFT_OVER.first_in(text)
    if left and not (accounts and accounts.start() < left.start()):
        unsure = _ERROR_REMOVED.found_in(text) or NEGATION.found_in(text[: left.start()])
        return Part.UNCLEAR if unsure else Part.LEFT_OVER
    if not accounts:
        return None
    negated = NEGATION.found_in(text[: accounts.end()])
    if _PUT_DOWN_TO_LEFT_OVER.starts(text[accounts.end() + 1 :]):
        return Part.UNCLEAR if negated else Part.LEFT_OVER
    return Part.LEFT_OVER if negated else Part.ACCOUNTED


def _part_named_later(following: list[Clause]) -> Part | None:
    """Look past an aside for the verb, as in "70% of it, give or take, is explained"."""
    for clause in following:
        if clause.join not in _ASIDES:
            break
        if clause.text.startswith(("is ", "was ", "can ", "remains ", "stays ")):
            return _part(clause.text)
    return None
