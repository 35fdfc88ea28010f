"""Adds to a lesson's HTML what the page's scripts need. Without them it reads as before."""

from collections.abc import Iterator
from itertools import groupby

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode

from rsq_helpers.practice.catalogue import kinds

from ..contents import is_python
from ..page import HEADINGS
from ..prose import highlighted, parsed
from ..templating import fill
from .parts import Exercise, Explorer, Part, Question, fingerprint, parts_of


def code_cells(notebook: NotebookNode) -> list[str]:
    """Returns each cell's Python, which is empty for a cell of any other kind."""
    runs = is_python(notebook)
    return [cell.source if runs and cell.cell_type == "code" else "" for cell in notebook.cells]


def enliven(notebook: NotebookNode, shown: list[BeautifulSoup]) -> Iterator[BeautifulSoup]:
    """Adds boxes, controls and folds to `shown`, which has the HTML of each cell."""
    heading = ""
    parts = parts_of(code_cells(notebook))
    for at, html in enumerate(shown):
        heading = next((" ".join(tag.text.split()) for tag in html(HEADINGS)[::-1]), heading)
        if at in parts and (box := html.select_one(".code-cell")):
            _add(parts[at], at, box, heading)
    prediction = None
    pairs = zip(notebook.cells, shown, strict=True)
    for is_result, group in groupby(pairs, lambda pair: _has_tag(pair[0], "result")):
        cells, htmls = zip(*group, strict=True)
        if is_result and prediction:
            yield _wrapped(htmls, {"class": "result", "data-prediction": prediction})
            continue
        *others, last = htmls
        yield from others
        prediction = None
        if _has_tag(cells[-1], "predict") and (box := last.blockquote or last.p):
            prediction = box["id"] = f"predict-{fingerprint(cells[-1].source)}"
        yield last


def leave_explorers_still(body: Tag) -> bool:
    """Takes the explorers' controls out of a page, and says whether there were any."""
    for note in body.select(".code-cell:has(> .explorer) .note"):
        note["class"] = "note"
    return bool([explorer.extract() for explorer in body.select(".code-cell > .explorer")])


def _add(part: Part, at: int, box: Tag, heading: str) -> None:
    match part:
        case Question():
            box["data-question"] = part.name
            _still_only(box.select(".cell_input"))
        case Explorer():
            _still_only(box.select(".note"))
            box.append(parsed(fill("explorer.html", cell=at, name=part.name)))
        case Exercise():
            # What the cell prints stays, and its response to the blank goes.
            _still_only(box.select(".cell_input, .cell_output > .html:last-child"))
            if part.given and box.select(".cell_input"):
                code = highlighted(part.given, "python")
                box.insert(0, parsed(f'<div class="cell_input live-only">{code}</div>'))
            form = fill("exercise.html", cell=at, exercise=part, name=heading, kinds=kinds().rows)
            box.append(parsed(form))


def _still_only(tags: list[Tag]) -> None:
    for tag in tags:
        tag["class"] = " ".join([*tag.get_attribute_list("class"), "still-only"])


def _has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def _wrapped(htmls: tuple[BeautifulSoup, ...], attributes: dict[str, str]) -> BeautifulSoup:
    soup = parsed("")
    box = soup.new_tag("div", attrs=attributes)
    soup.append(box)
    for html in htmls:
        box.append(html)
    return soup
