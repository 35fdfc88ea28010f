"""The pairs as a page, side by side, or as a table."""

import csv
import io
from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup

from ..lms.table import as_text
from ..model.assignment import Assignment
from ..pages.document import fill
from ..pages.headings import cell_names
from .pairs import ClassComparison, Evidence, Pair
from .passages import SMALLEST_CLASS, SharedWording, Span
from .reading import SOLUTIONS, Location, Work
from .traces import CELL_IDS

MOST_SHOWN = 200  # pairs on the page; the table has them all
COLUMNS = ("student", "other", "strength", "evidence", "student_group", "other_group")


class Shown(NamedTuple):
    """This is what the page shows for one question of one pair."""

    name: str  # as Markdown
    sentences: list[str]
    sides: list[Markup]


def page(assignment: Assignment, comparison: ClassComparison) -> bytes:
    names, works = _names(assignment), comparison.works
    return fill(
        "similar/page.html",
        assignment=assignment.name,
        comparison=comparison,
        is_small=comparison.submissions < SMALLEST_CLASS,
        solutions=SOLUTIONS,
        pairs=[
            (
                works[pair.one],
                works[pair.other],
                pair,
                [_shown(names[place], place, pair, works) for place in pair.evidence],
            )
            for pair in comparison.pairs[:MOST_SHOWN]
        ],
    )


def table(assignment: Assignment, comparison: ClassComparison) -> bytes:
    names = _names(assignment)
    writer = csv.writer(text := io.StringIO())
    writer.writerow(COLUMNS)
    for pair in comparison.pairs:
        both = comparison.works[pair.one], comparison.works[pair.other]
        evidence = " ".join(
            f"{names[place].replace('`', '')}: {' '.join(_sentences(pair, found))}"
            for place, found in pair.evidence.items()
        )
        evidence = " ".join([*pair.context, evidence])
        groups = (" ".join(work.partners) for work in both)
        row = (*(work.student for work in both), f"{pair.strength:.1f}", evidence, *groups)
        writer.writerow(map(as_text, row))
    return text.getvalue().encode(errors="replace")


def _names(assignment: Assignment) -> dict[Location, str]:
    names = {Location("", ""): "Scripts beside the notebook", CELL_IDS: "Cell ids"}
    for handout in assignment.handouts:
        start = f"`{handout.name}`: " if len(assignment.handouts) > 1 else ""
        own = {"": "Other cells", **cell_names(handout, assignment.key)}
        names |= {Location(handout.name, cell): start + name for cell, name in own.items()}
    return names


def _sentences(pair: Pair, evidence: list[Evidence]) -> list[str]:
    """Put the evidence into words. Of two measures of the same code, the stronger is enough."""
    code = [each for each in evidence if isinstance(each, SharedWording) and each.kind.is_code]
    return [each.says(pair.one, pair.other) for each in evidence if each not in code[1:]]


def _shown(name: str, place: Location, pair: Pair, works: list[Work]) -> Shown:
    evidence, one, other = pair.evidence[place], works[pair.one], works[pair.other]
    wording = [each for each in evidence if isinstance(each, SharedWording)]
    sides = [_side(place, *both, wording) for both in ((one, other), (other, one))]
    return Shown(name, _sentences(pair, evidence), sides if any(sides) else [])


def _side(place: Location, work: Work, other: Work, wording: list[SharedWording]) -> Markup:
    html = Markup()
    for (at, language), text in work.texts.items():
        if at == place:
            theirs = other.texts.get((place, language), "")
            found = (each.passages(text, theirs) for each in wording if each.language == language)
            marked = _marked(text, (span for spans in found for span in spans))
            html += Markup('<pre class="{}">{}</pre>').format(
                "code" if language else "words", marked
            )
    return html


def _marked(text: str, spans: Iterable[Span]) -> Markup:
    pieces, done = [], 0
    for start, end in sorted(spans):
        start, end = max(start, done), max(end, done)  # a comment may lie within a passage of code
        if start < end:
            pieces += [text[done:start], Markup("<mark>{}</mark>").format(text[start:end])]
        done = end
    return Markup().join([*pieces, text[done:]])
