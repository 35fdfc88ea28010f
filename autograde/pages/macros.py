"""TeX macros. In JupyterLab, one that a cell defines serves the rest of the notebook."""

import re
from collections.abc import Mapping
from typing import NamedTuple

LONGEST_EXPANSION = 10_000  # characters
MOST_EXPANSIONS = 300
COMMAND = re.compile(r"\\(?:[a-zA-Z]+|.)", re.DOTALL)
TOKEN = re.compile(r"\s*(\\[a-zA-Z]+|\\.|\S)", re.DOTALL)
DEFINITION = re.compile(
    r"\\(?P<how>(?:re)?newcommand|providecommand|DeclareMathOperator|def|let)(?P<star>\*?)\s*"
    r"\{?\s*(?P<name>\\[a-zA-Z]+)\s*\}?\s*=?"
    r"(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^\]]*)\])?|(?P<parameters>(?:#\d)*))"
)


class Macro(NamedTuple):
    body: str
    arguments: int = 0
    default: str | None = None  # of the first argument, which is then optional


class Endless(Exception):
    """The macros expand past any formula that a person would write."""


def take_definitions(tex: str) -> tuple[str, dict[str, Macro]]:
    """Return the TeX without its definitions, and the macros that they define."""
    macros = {}
    while found := DEFINITION.search(tex):
        body, end = _argument(tex, found.end())
        if found["how"] == "DeclareMathOperator":
            body = rf"\operatorname{found['star']}{{{body}}}"
        count = int(found["count"] or found["parameters"].count("#"))
        macros[found["name"]] = Macro(body, count, found["default"])
        tex = tex[: found.start()] + tex[end:]
    return tex, macros


def expand(tex: str, macros: Mapping[str, Macro]) -> str:
    at = expansions = 0
    while found := COMMAND.search(tex, at):
        at = found.end()
        if macro := macros.get(found[0]):
            body, end = _applied(macro, tex, at)
            at, expansions = found.start(), expansions + 1
            tex = f"{tex[:at]} {body} {tex[end:]}"
            if len(tex) > LONGEST_EXPANSION or expansions > MOST_EXPANSIONS:
                raise Endless
    return tex


def _applied(macro: Macro, tex: str, at: int) -> tuple[str, int]:
    """Return a macro's body filled with the arguments that start at `at`, and where they end."""
    given = []
    if macro.default is not None:
        optional = re.match(r"\s*\[([^\]]*)\]", tex[at:])
        given.append(optional[1] if optional else macro.default)
        at += optional.end() if optional else 0
    while len(given) < macro.arguments:
        argument, at = _argument(tex, at)
        given.append(argument)
    values = {f"#{number}": value for number, value in enumerate(given, 1)}
    return re.sub(r"#\d", lambda number: values.get(number[0], ""), macro.body), at


def _argument(tex: str, at: int) -> tuple[str, int]:
    """Read one token, or what a pair of braces holds, and return it with where it ends."""
    depth, start = 0, at
    while token := TOKEN.match(tex, at):
        at = token.end()
        depth += {"{": 1, "}": -1}.get(token[1], 0)
        if depth <= 0:
            whole = tex[start:at].strip()
            return whole[1:-1] if whole.startswith("{") else whole, at
    return tex[start:], len(tex)
