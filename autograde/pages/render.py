"""Cells and their outputs as inert HTML. Whatever is passed in may be hostile."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape

from ..model.handout import Cell
from .formulas import formulas
from .mathematics import typeset
from .pictures import Bundle, Pictures, joined, picture_address
from .sanitise import MOST_TAGS, TEXT_TAGS, inert
from .setting import LONGEST_MARKDOWN, Setting, macros_in
from .wording import shortened

LONGEST_TEXT = 100_000
LONGEST_PRINTOUT = 10_000
LONGEST_ERROR = 300
ALONE = Setting()  # for text that is in no notebook
TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
TAG_OPENING = re.compile(r"<(?!!--)/?(\w*)")
TIMES_OR_POWER = re.compile(r"(?<=[\w)\]])(\*(?=[\w(])|\*\*(?=[\d(]))")
STAND_IN = re.compile(r"@@(\d{1,6})@@")  # for a formula, while Markdown is rendered
TAG_OR_STAND_IN = re.compile(
    rf"""<(?P<closes>/?)(?P<tag>\w+)(?:"[^"<]*"|'[^'<]*'|[^<>"'])*+>|{STAND_IN.pattern}"""
)
MARKDOWN_PICTURE = re.compile(r"!\[[^][<>\n]{0,200}\]\([^()<>\n]{1,500}\)")
PICTURE_TAG = re.compile(r"""<img\b(?:"[^"<]*"|'[^'<]*'|[^<>"'])*+>""", re.IGNORECASE)

Attachments = Mapping[str, Bundle] | None


def markdown(text: str, attachments: Attachments = None, setting: Setting = ALONE) -> Markup:
    """As JupyterLab shows it, except that nothing is fetched from the web."""
    pictures = Pictures(attachments or {}, setting)
    text = pictures.set_aside(text)
    html = _rendered(_parser.render, text, pictures, setting)
    return _verbatim(text, "text", LONGEST_TEXT) if html is None else html


def outputs(cell: Cell, setting: Setting = ALONE) -> Markup:
    """Figures, text and tables. An error is one line, without its traceback."""
    shown = Markup().join(_output(output, setting) for output in cell.get("outputs", ()))
    return Markup('<div class="outputs">{}</div>').format(shown) if shown else shown


def cell(cell: Cell, setting: Setting = ALONE) -> Markup:
    """Its source and its outputs."""
    source = joined(cell["source"])
    if cell["cell_type"] == "markdown":
        return prose(source, cell.get("attachments"), setting)
    return code(source) + outputs(cell, setting)


def prose(text: str, attachments: Attachments = None, setting: Setting = ALONE) -> Markup:
    """`markdown` in the box that the stylesheet knows."""
    return Markup('<div class="prose">{}</div>').format(markdown(text, attachments, setting))


@lru_cache(maxsize=1024)
def line(text: str, setting: Setting = ALONE) -> Markup:
    """Markdown with no paragraph or list round it, for a heading or a table's cell."""
    html = _rendered(_parser.renderInline, text, Pictures({}, setting), setting)
    return html or escape(text[:LONGEST_MARKDOWN])


@lru_cache(maxsize=1024)
def comment(text: str) -> Markup:
    """A marker's comment: Markdown in which each line stays a line."""
    return prose(text.replace("\n", "  \n"))


def code(source: str) -> Markup:
    return _verbatim(source, "code", LONGEST_TEXT)


def _rendered(
    render: Callable[[str], str], text: str, pictures: Pictures, setting: Setting
) -> Markup | None:
    if len(text) > LONGEST_MARKDOWN:
        return None
    text = re.sub(r"\r\n?", "\n", text)
    found, macros = list(formulas(text)), setting.macros | macros_in(text)
    pieces, done = [], 0
    for number, formula in enumerate(found):
        pieces += [_without_stand_ins(text[done : formula.start]), f"@@{number}@@"]
        done = formula.end
    html = render("".join([*pieces, _without_stand_ins(text[done:])]))
    unused, in_code = dict(enumerate(found)), 0

    def as_written(stand_in: re.Match[str]) -> str:
        formula = unused.pop(int(stand_in[1]), None)
        return escape(text[formula.start : formula.end]) if formula else stand_in[0]

    def filled_in(part: re.Match[str]) -> str:
        nonlocal in_code
        if part["tag"] in ("code", "pre"):
            in_code = max(0, in_code + (-1 if part["closes"] else 1))
        if part["tag"] or in_code or not (formula := unused.pop(int(part[3]), None)):
            return STAND_IN.sub(as_written, part[0])
        return typeset(formula.tex, formula.is_displayed, macros)

    return _with_pictures(TAG_OR_STAND_IN.sub(filled_in, html), pictures)


def _without_stand_ins(text: str) -> str:
    """A word joiner, which is not seen, keeps the writer's own `@@1@@` from passing for one."""
    return STAND_IN.sub("@@\u2060\\1@@", text)


def _with_pictures(html: str, pictures: Pictures) -> Markup | None:
    if html.count("<") > MOST_TAGS:
        return None
    return inert(PICTURE_TAG.sub(lambda tag: pictures.tag(tag[0]), html))


def _output(output: Mapping[str, Any], setting: Setting) -> Markup:
    if output["output_type"] == "error":
        message = TERMINAL_COLOUR.sub("", f"{output['ename']}: {output['evalue']}").strip(": ")
        return Markup('<p class="error">{}</p>').format(shortened(message, LONGEST_ERROR))
    if output["output_type"] == "stream":
        return _printout(output["text"])
    data = output["data"]
    if address := picture_address(data):
        return Markup('<img src="{}" alt="A figure">').format(address)
    for kind in ("text/markdown", "text/latex"):
        if kind in data:
            return prose(joined(data[kind]), None, setting)
    pictures = Pictures({}, setting)
    html = pictures.set_aside(joined(data.get("text/html", "")))
    clean = _with_pictures(html, pictures) if len(html) <= LONGEST_TEXT else None
    if clean and (clean.striptags() or "<img" in clean):
        return Markup('<div class="prose">{}</div>').format(clean)
    return _printout(data.get("text/plain", ""))


def _printout(text: str | list[str]) -> Markup:
    return _verbatim(TERMINAL_COLOUR.sub("", joined(text)), "text", LONGEST_PRINTOUT)


def _verbatim(text: str, kind: str, longest: int) -> Markup:
    if len(text) > longest:
        text = f"{text[:longest]}\n[{len(text) - longest:,} more characters are left out.]"
    text = text.rstrip()
    return Markup('<pre class="{}">{}</pre>').format(kind, text) if text else Markup()


def _raw_html(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    """What is no tag of ours stays in view as text: it may be `x <y and y> z`."""
    html = TAG_OPENING.sub(
        lambda tag: tag[0] if tag[1].lower() in TEXT_TAGS else str(escape(tag[0])),
        tokens[at].content,
    )
    if "<pre" in html or "<code" in html:
        return html
    # The classic notebook shows a Markdown picture that touches HTML, and older courses rely on it.
    return MARKDOWN_PICTURE.sub(lambda picture: str(_parser.renderInline(picture[0])), html)


def _arithmetic(state: StateInline, silent: bool) -> bool:
    """`2*a + 3*b` and `x**2 + y**2` keep their stars, which Markdown would take for emphasis."""
    found = TIMES_OR_POWER.match(state.src, state.pos)
    if found and not silent:
        state.pending += found[0]
    state.pos = found.end() if found else state.pos
    return found is not None


_parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_parser.inline.ruler.before("emphasis", "arithmetic", _arithmetic)
for _rule in ("html_block", "html_inline"):
    _parser.add_render_rule(_rule, _raw_html)
