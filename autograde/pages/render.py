"""Cells and their outputs as inert HTML. Whatever is passed in may be hostile."""

import re
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ..handout import Cell
from .mathematics import typeset
from .sanitise import TEXT_TAGS, VALUES, inert

LONGEST_MARKDOWN = 20_000  # characters; longer text is shown as it was typed
LONGEST_TEXT = 100_000
LONGEST_PRINTOUT = 10_000
PICTURES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml")
TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
TAG_OPENING = re.compile(r"<(?!!--)/?(\w*)")
TIMES_OR_POWER = re.compile(r"(?<=[\w)\]])(\*(?=[\w(])|\*\*(?=[\d(]))")

Bundle = Mapping[str, Any]  # one thing in several forms, by MIME type


def markdown(text: str, attachments: Mapping[str, Bundle] | None = None) -> Markup:
    """With its mathematics typeset. Only pictures that are attached or embedded are shown."""
    return _markdown(text, attachments) if attachments else _remembered_markdown(text)


def outputs(cell: Cell) -> Markup:
    """Figures, text and tables. An error is one line, without its traceback."""
    shown = Markup().join(_output(output) for output in cell.get("outputs", ()))
    return Markup('<div class="outputs">{}</div>').format(shown) if shown else shown


def cell(cell: Cell) -> Markup:
    """Its source and its outputs."""
    source = _joined(cell["source"])
    if cell["cell_type"] == "markdown":
        return prose(source, cell.get("attachments"))
    return code(source) + outputs(cell)


def prose(text: str, attachments: Mapping[str, Bundle] | None = None) -> Markup:
    """`markdown` in the box that the stylesheet knows."""
    return Markup('<div class="prose">{}</div>').format(markdown(text, attachments))


@lru_cache(maxsize=1024)
def line(text: str) -> Markup:
    """Markdown with no paragraph or list round it, for a heading or a table's cell."""
    return _rendered(_parser.renderInline, text, {}) or escape(text[:LONGEST_MARKDOWN])


def comment(text: str) -> Markup:
    """A marker's comment: Markdown in which each line stays a line."""
    return prose(text.replace("\n", "  \n"))


def code(source: str) -> Markup:
    return _verbatim(source, "code", LONGEST_TEXT)


def _markdown(text: str, attachments: Mapping[str, Bundle]) -> Markup:
    html = _rendered(_parser.render, text, attachments)
    return _verbatim(text, "text", LONGEST_TEXT) if html is None else html


def _rendered(
    render: Callable[..., str], text: str, attachments: Mapping[str, Bundle]
) -> Markup | None:
    if len(text) > LONGEST_MARKDOWN:
        return None
    return inert(render(text, {"attachments": attachments, "shown": set()}))


@lru_cache(maxsize=1024)
def _remembered_markdown(text: str) -> Markup:
    return _markdown(text, {})


def _output(output: Mapping[str, Any]) -> Markup:
    if output["output_type"] == "error":
        message = TERMINAL_COLOUR.sub("", f"{output['ename']}: {output['evalue']}").strip(": ")
        return Markup('<p class="error">{}</p>').format(" ".join(message[:300].split()))
    if output["output_type"] == "stream":
        return _printout(output["text"])
    data = output["data"]
    if address := _picture_address(data):
        return Markup('<img src="{}" alt="A figure">').format(address)
    for kind in ("text/markdown", "text/latex"):
        if kind in data:
            return prose(_joined(data[kind]))
    html = _joined(data.get("text/html", ""))
    if 0 < len(html) <= LONGEST_TEXT and (clean := inert(html)) and clean.striptags():
        return Markup('<div class="prose">{}</div>').format(clean)
    return _printout(data.get("text/plain", ""))


def _printout(text: str | list[str]) -> Markup:
    return _verbatim(TERMINAL_COLOUR.sub("", _joined(text)), "text", LONGEST_PRINTOUT)


def _verbatim(text: str, kind: str, longest: int) -> Markup:
    if len(text) > longest:
        text = f"{text[:longest]}\n[{len(text) - longest:,} more characters are left out.]"
    text = text.rstrip()
    return Markup('<pre class="{}">{}</pre>').format(kind, text) if text else Markup()


def _picture_address(bundle: Bundle) -> str | None:
    kind = next((kind for kind in PICTURES if kind in bundle), None)
    if kind is None:
        return None
    content = _joined(bundle[kind])
    if kind == "image/svg+xml" and "<" in content:  # in an <img>, it can neither run nor fetch
        content = b64encode(content.encode(errors="replace")).decode()
    address = f"data:{kind};base64,{content}"
    return address if VALUES["src"].fullmatch(address) else None


def _joined(text: Any) -> str:
    """A notebook file may hold text as a list of lines."""
    return "".join(map(str, text)) if isinstance(text, list) else str(text)


def _image(_: Any, tokens: Sequence[Token], at: int, __: Any, env: dict[str, Any]) -> str:
    address, description = str(tokens[at].attrs["src"]), tokens[at].content
    name = unquote(address).removeprefix("attachment:")
    attached = env["attachments"].get(name)
    # Each is shown once, or a short text could repeat a large picture without end.
    is_new = name not in env["shown"]
    env["shown"].add(name)
    picture = _picture_address(attached) if is_new and isinstance(attached, Mapping) else address
    if is_new and picture and VALUES["src"].fullmatch(picture):
        return f'<img src="{picture}" alt="{escape(description)}">'
    return f"<em>[Picture not shown: {escape(description or address[:100])}]</em>"


def _raw_html(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    """What is no tag of ours stays in view as text: it may be `x <y and y> z`."""
    return TAG_OPENING.sub(
        lambda tag: tag[0] if tag[1].lower() in TEXT_TAGS else str(escape(tag[0])),
        tokens[at].content,
    )


def _arithmetic(state: StateInline, silent: bool) -> bool:
    """`2*a + 3*b` and `x**2 + y**2` keep their stars, which Markdown would take for emphasis."""
    found = TIMES_OR_POWER.match(state.src, state.pos)
    if found and not silent:
        state.pending += found[0]
    state.pos = found.end() if found else state.pos
    return found is not None


def _formula(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    return typeset(tokens[at].content.strip(), displayed=tokens[at].type != "math_inline")


_parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# Without digits beside the signs, "$5 and $10" are prices.
_parser.use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)
_parser.use(amsmath_plugin)
_parser.inline.ruler.before("emphasis", "arithmetic", _arithmetic)
_parser.add_render_rule("image", _image)
for _rule in ("html_block", "html_inline"):
    _parser.add_render_rule(_rule, _raw_html)
for _rule in ("math_inline", "math_inline_double", "math_block", "amsmath"):
    _parser.add_render_rule(_rule, _formula)
