"""The one reading of Markdown, which is JupyterLab's. What it returns is not yet sanitised."""

import re
from collections.abc import Callable, Container, Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import escape

from .formulas import Formula, formulas

TAG_OPENING = re.compile(r"<(?!!--)/?(\w*)")
TIMES_OR_POWER = re.compile(r"(?<=[\w)\]])(\*(?=[\w(])|\*\*(?=[\d(]))")
STAND_IN = re.compile(r"@@(\d{1,6})@@")  # for a formula, while Markdown is rendered
TAG_STAND_IN_OR_DOLLAR = re.compile(
    rf"""<(?P<closes>/?)(?P<tag>\w+)(?:"[^"<]*"|'[^'<]*'|[^<>"'])*+>|{STAND_IN.pattern}|\\\$"""
)
MARKDOWN_PICTURE = re.compile(r"!\[[^][<>\n]{0,200}\]\([^()<>\n]{1,500}\)")


def as_html(
    text: str,
    typeset: Callable[[Formula], str],
    tags: Container[str],
    inline: bool = False,
    is_comment: bool = False,
) -> str:
    """Render Markdown. An apparent tag that is not in `tags` is shown, as in `x <y and y> z`."""
    text = re.sub(r"\r\n?", "\n", text)
    found = list(formulas(text))
    pieces, done = [], 0
    for number, formula in enumerate(found):
        pieces += [_without_stand_ins(text[done : formula.start]), f"@@{number}@@"]
        done = formula.end
    parser = _comment_parser if is_comment else _parser
    render = parser.renderInline if inline else parser.render
    html = render("".join([*pieces, _without_stand_ins(text[done:])]), {"tags": tags})
    unused, in_code = dict(enumerate(found)), 0

    def as_written(stand_in: re.Match[str]) -> str:
        formula = unused.pop(int(stand_in[1]), None)
        return escape(text[formula.start : formula.end]) if formula else stand_in[0]

    def filled_in(part: re.Match[str]) -> str:
        nonlocal in_code
        if part["tag"] in ("code", "pre"):
            in_code = max(0, in_code + (-1 if part["closes"] else 1))
        if part[0] == r"\$":  # MathJax takes off the backslash that Markdown left
            return part[0] if in_code else "$"
        if part["tag"] or in_code or not (formula := unused.pop(int(part[3]), None)):
            return STAND_IN.sub(as_written, part[0])
        return typeset(formula)

    return TAG_STAND_IN_OR_DOLLAR.sub(filled_in, html)


def _without_stand_ins(text: str) -> str:
    """A word joiner, which is not seen, keeps the writer's own `@@1@@` from passing for one."""
    return STAND_IN.sub("@@\u2060\\1@@", text)


def _raw_html(_: Any, tokens: Sequence[Token], at: int, __: Any, env: dict[str, Any]) -> str:
    html = TAG_OPENING.sub(
        lambda tag: tag[0] if tag[1].lower() in env["tags"] else str(escape(tag[0])),
        tokens[at].content,
    )
    if "<pre" in html or "<code" in html:
        return html
    # The classic notebook shows a Markdown picture that touches HTML, and older courses rely on it.
    return MARKDOWN_PICTURE.sub(lambda picture: str(_parser.renderInline(picture[0], env)), html)


def _arithmetic(state: StateInline, silent: bool) -> bool:
    """Keep the stars in `2*a + 3*b` and `x**2 + y**2`, which Markdown would take for emphasis."""
    found = TIMES_OR_POWER.match(state.src, state.pos)
    if found and not silent:
        state.pending += found[0]
    state.pos = found.end() if found else state.pos
    return found is not None


_parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_parser.inline.ruler.before("emphasis", "arithmetic", _arithmetic)
for _rule in ("html_block", "html_inline"):
    _parser.add_render_rule(_rule, _raw_html)
# Markers see no preview, so nothing is read as markup that a sentence could hold by chance.
_comment_parser = MarkdownIt("zero", {"breaks": True}).enable(
    ["list", "fence", "table", "newline", "backticks", "emphasis", "escape", "link"]
)
_comment_parser.inline.ruler.before("emphasis", "arithmetic", _arithmetic)
