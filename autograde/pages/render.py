"""Cells and their outputs as inert HTML. Whatever is passed in may be hostile."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from markupsafe import Markup, escape

from ..model.handout import Cell
from .markdown import as_html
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
PICTURE_TAG = re.compile(r"""<img\b(?:"[^"<]*"|'[^'<]*'|[^<>"'])*+>""", re.IGNORECASE)

Attachments = Mapping[str, Bundle] | None


def markdown(text: str, attachments: Attachments = None, setting: Setting = ALONE) -> Markup:
    """Render Markdown as JupyterLab does, except that nothing is fetched from the web."""
    pictures = Pictures(attachments or {}, setting)
    text = pictures.set_aside(text)
    html = _rendered(text, pictures, setting)
    return _verbatim(text, "text", LONGEST_TEXT) if html is None else html


def outputs(cell: Cell, setting: Setting = ALONE) -> Markup:
    """Render a cell's figures, text and tables. An error is one line, without its traceback."""
    shown = Markup().join(_output(output, setting) for output in cell.get("outputs", ()))
    return Markup('<div class="outputs">{}</div>').format(shown) if shown else shown


def cell(cell: Cell, setting: Setting = ALONE) -> Markup:
    """Render a cell's source and its outputs."""
    source = joined(cell["source"])
    if cell["cell_type"] == "markdown":
        return prose(source, cell.get("attachments"), setting)
    return code(source) + outputs(cell, setting)


def prose(text: str, attachments: Attachments = None, setting: Setting = ALONE) -> Markup:
    """Render Markdown in the box that the stylesheet styles as prose."""
    return Markup('<div class="prose">{}</div>').format(markdown(text, attachments, setting))


@lru_cache(maxsize=1024)
def line(text: str, setting: Setting = ALONE) -> Markup:
    """Render Markdown with no paragraph or list round it, for a heading or a table's cell."""
    html = _rendered(text, Pictures({}, setting), setting, inline=True)
    return html or escape(text[:LONGEST_MARKDOWN])


@lru_cache(maxsize=1024)
def comment(text: str) -> Markup:
    """Render a marker's comment, which is Markdown with no HTML and with its line breaks kept."""
    html = _rendered(text, Pictures({}, ALONE), ALONE, is_comment=True)
    return Markup('<div class="prose">{}</div>').format(html or text)


def comment_line(text: str) -> Markup:
    return _rendered(text, Pictures({}, ALONE), ALONE, inline=True, is_comment=True) or escape(text)


def code(source: str) -> Markup:
    return _verbatim(source, "code", LONGEST_TEXT)


def _rendered(
    text: str, pictures: Pictures, setting: Setting, inline: bool = False, is_comment: bool = False
) -> Markup | None:
    if len(text) > LONGEST_MARKDOWN:
        return None
    macros = setting.macros | macros_in(text)
    html = as_html(
        text,
        lambda each: typeset(each.tex, each.is_displayed, macros),
        TEXT_TAGS,
        inline,
        is_comment,
    )
    return _with_pictures(html, pictures)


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
