"""The instructor's Markdown as HTML, with all the markup that JupyterLab lets through."""

import re
from collections.abc import Mapping

import nh3
from bs4 import BeautifulSoup, Tag
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, get_lexer_by_name
from pygments.util import ClassNotFound

from ..pages.formulas import Formula
from ..pages.macros import Macro
from ..pages.markdown import as_html
from ..pages.mathematics import typeset
from ..pages.sanitise import MATH_ATTRIBUTES, MATH_TAGS, TEXT_TAGS
from ..pages.wording import shortened

SHOWN = {
    *nh3.ALLOWED_TAGS,
    *TEXT_TAGS,
    *MATH_TAGS,
    *("address", "audio", "big", "iframe", "label", "meter", "picture", "progress", "section"),
    *("source", "track", "video"),
}
# JupyterLab takes these out of a Markdown cell, so they are not shown as text either.
DROPPED = {"body", "button", "form", "head", "html", "input", "link", "meta", "script", "style"}
ATTRIBUTES = {
    *MATH_ATTRIBUTES,
    *("align", "alt", "bgcolor", "border", "class", "color", "colspan", "controls", "dir", "face"),
    *("allow", "allowfullscreen", "download", "height", "href", "id", "lang", "loop", "name"),
    *("open", "poster", "rowspan", "size", "src", "start", "style", "title", "type", "valign"),
}
ADDRESS = re.compile(r"(https?://[^\s<>]*[^\s<>.,;:!?'\")\]*_])")
BOXES = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}

_cleaner = nh3.Cleaner(
    tags=SHOWN,
    attributes={"*": ATTRIBUTES},
    url_schemes={*nh3.ALLOWED_URL_SCHEMES, "attachment", "data"},
    link_rel=None,
)


def parsed(html: str) -> BeautifulSoup:
    return BeautifulSoup(f"\n{html.encode(errors='replace').decode()}\n", "html.parser")


def prose(text: str, macros: Mapping[str, Macro], faults: list[str]) -> BeautifulSoup:
    """Renders Markdown, and adds to `faults` whatever will not look as it does in Jupyter."""

    def formula(found: Formula) -> str:
        parts = _side_by_side(found.tex) if found.is_displayed else [found.tex]
        html = "".join(typeset(tex, found.is_displayed, macros) for tex in parts)
        if "<code>" in html:
            faults.append(f"the formula {shortened(found.tex, 40)} is shown as it was typed")
        return f'<span class="formula">{html}</span>' if html and found.is_displayed else html

    html = as_html(text, formula, SHOWN | DROPPED)
    soup = parsed(_cleaner.clean(html.encode(errors="replace").decode()))
    for block in soup.select("pre:has(> code:only-child)"):
        kinds = block("code")[0].get_attribute_list("class")
        language = "".join(kinds).removeprefix("language-")
        if language == "mermaid":
            faults.append("a Mermaid diagram is shown as its code")
        block.replace_with(parsed(highlighted(block.text, language)))
    for code in soup("code"):
        code["class"] = "literal"
    for table in soup("table"):
        table["class"] = "docutils"
        table.wrap(soup.new_tag("div", attrs={"class": "table-wrapper"}))
    for words in soup(string=True):
        if (box := BOXES.get(words[:4])) and words.find_parent("li") and not words.previous_sibling:
            words.replace_with(words := soup.new_string(box + words[4:]))
        if ADDRESS.search(words) and not words.find_parent(["a", "code", "math", "pre"]):
            words.replace_with(*_linked(words, soup))
    return soup


def highlighted(source: str, language: str) -> str:
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        lexer = TextLexer()
    return str(highlight(source, lexer, HtmlFormatter()))


def _linked(words: str, soup: BeautifulSoup) -> list[str | Tag]:
    """Makes a link of each web address among the words."""
    return [
        soup.new_tag("a", href=part, string=part) if number % 2 else part
        for number, part in enumerate(ADDRESS.split(words))
    ]


def _side_by_side(tex: str) -> list[str]:
    """Splits equations at each wide gap between them, so that a phone can break there."""
    parts = re.split(r"(?:\\qquad\b\s*)+", tex)
    pairs = [("{", "}"), (r"\left", r"\right"), (r"\begin", r"\end")]
    are_whole = all(part.count(a) == part.count(b) for part in parts for a, b in pairs)
    return parts if are_whole else [tex]
