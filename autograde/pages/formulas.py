"""Finding the mathematics in Markdown by JupyterLab's rule, before Markdown can damage it.

A formula runs from `$`, `$$`, `\\\\(`, `\\\\[` or `\\begin{name}` to the matching end outside any
braces. It never starts in code or crosses a blank line. The one departure is that `$5 to $10` are
prices.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

CODE = re.compile(
    r"^(?P<fence>`{3,}|~{3,})[^`\n]*\n(?s:.*?)^(?P=fence)`*$"
    r"|(?<![\\`])(?P<ticks>`++)[^\n]*?[^`\n](?P=ticks)(?!`)",
    re.MULTILINE,
)
SIGN = re.compile(r"\$\$?|\\(?:begin|end)\{[a-zA-Z]*\*?\}|\\[{}$]|\\\\[()[\]]|[{}]|\n\s*\n")
CLOSING = {"$": "$", "$$": "$$", r"\\(": r"\\)", r"\\[": r"\\]"}
PRICES = re.compile(r"\$\d[^$\\^_{]*[\s(/–-]\$\d")


class Formula(NamedTuple):
    start: int
    end: int
    tex: str
    is_displayed: bool


def formulas(text: str) -> Iterator[Formula]:
    signs = list(SIGN.finditer(CODE.sub(lambda code: code[0].replace("$", " "), text)))
    at = 0
    while at < len(signs):
        opening = signs[at]
        is_environment = opening[0].startswith(r"\begin")
        wanted = (
            opening[0].replace("begin", "end", 1) if is_environment else CLOSING.get(opening[0])
        )
        if wanted and not PRICES.match(text, opening.start()):
            at, is_closed = _end_of(signs, at, wanted)
            if is_closed:
                start, end = opening.start(), signs[at].end()
                tex = text[start:end] if is_environment else text[opening.end() : signs[at].start()]
                yield Formula(start, end, tex.strip(), opening[0] not in ("$", r"\\("))
        at += 1


def _end_of(signs: list[re.Match[str]], opening: int, wanted: str) -> tuple[int, bool]:
    """Return where the search for a formula's end stops, and whether one closes there.

    If its braces never balance, the paragraph's last closing sign will do.
    """
    depth, last = 0, None
    for at in range(opening + 1, len(signs)):
        sign = signs[at][0]
        if sign == wanted and not depth:
            return at, True
        if sign == wanted:
            last = at
        elif sign.startswith("\n"):
            break
        elif sign in ("{", "}"):
            depth = depth + 1 if sign == "{" else max(depth - 1, 0)
    else:
        at = len(signs)
    return (last, True) if last else (at, False)
