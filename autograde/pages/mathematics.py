"""TeX as MathML, which browsers typeset with no script and no download."""

import re
from collections.abc import Mapping
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

from .macros import Endless, Macro, expand, take_definitions

LONGEST_FORMULA = 5_000
LONGEST_UNBROKEN = 25  # signs; a longer formula may wrap, as a phone or a sheet is narrow
BREAKS_BEFORE = frozenset("=<>≤≥≈≠∼∝→⇒⟹⇔⟺+−")
STILL_DEFINES = re.compile(r"\\(def|let|(re)?newenvironment|(re)?newcommand|Declare\w+)\b")
UNKNOWN_ENVIRONMENT = re.compile(r"\\begin\{(?!\w*(matrix|cases|array|align|split)\*?\})")
# What MathJax knows and the converter does not, each as its nearest relative.
REWRITTEN = [
    (re.compile(pattern), relative)
    for pattern, relative in [
        (r"\\(begin|end)\{(equation|displaymath)\*?\}|\\label\{[^{}]*\}|\\no(number|tag)\b", ""),
        (r"\\require\{\w+\}", ""),
        (r"(\\begin\{align(ed)?at\*?\})\{\d\}", r"\1"),
        (
            r"\\(begin|end)\{((fl)?align(ed)?(at)?|gather(ed)?|eqnarray|multline)\*?\}",
            r"\\\1{align*}",
        ),
        (r"\\tag\*\s*\{([^{}]*)\}", r"\\qquad\\text{\1}"),
        (r"\\tag\s*(?:\{([^{}]*)\}|(\w))", r"\\qquad\\text{(\1\2)}"),
        (r"\\eqref\{([^{}]*)\}", r"\\text{(\1)}"),
        (r"\\text\{([^{}$]*)\$([^$]+)\$", r"\\text{\1}\2\\text{"),
        (r"\\bar\b", r"\\overline"),  # the short bar of a mean could pass for a dot
    ]
]


def typeset(tex: str, displayed: bool, macros: Mapping[str, Macro]) -> str:
    """Return unsanitised MathML, or the TeX as it was written if it cannot be typeset."""
    as_written = f"<code>{escape(tex)}</code>"
    if len(tex) > LONGEST_FORMULA:
        return as_written
    tex, own = take_definitions(tex)
    try:
        tex = expand(tex, {**macros, **own}).strip()
    except Endless:
        return as_written
    return tex and (_mathml(tex, displayed) or as_written)


@lru_cache(maxsize=4096)
def _mathml(tex: str, displayed: bool) -> str | None:
    if STILL_DEFINES.search(tex):  # the converter would expand it without a limit
        return None
    for pattern, relative in REWRITTEN:
        tex = pattern.sub(relative, tex)
    if UNKNOWN_ENVIRONMENT.search(tex):  # such as itemize, whose words would run together
        return None
    try:
        formula = convert_to_element(tex, display="block" if displayed else "inline")
        for element in formula.iter():  # it writes symbols as entities, and \text{<} as it is
            element.text = element.text and unescape(element.text)
        if len("".join(formula.itertext())) > LONGEST_UNBROKEN:
            formula[:] = _terms(formula[0])
        return tostring(formula, encoding="unicode")
    except Exception:  # its errors share no base class
        return None


def _terms(row: Element) -> list[Element]:
    """Split a row into terms, because the stylesheet can break a line only between rows."""
    terms, depth, follows_a_value = [Element("mrow")], 0, False
    for element in row:
        signs = "".join(each.text or "" for each in element.iter("mo"))
        if element.tag == "mo" and signs in BREAKS_BEFORE and follows_a_value and depth <= 0:
            element.set("form", "infix")
            terms.append(Element("mrow"))
        terms[-1].append(element)
        depth += sum(map(signs.count, "([")) - sum(map(signs.count, ")]"))
        follows_a_value = element.tag != "mo" or signs in (")", "]")
    for term in terms:
        if len(term) and term[-1].tag == "mtext":  # or "= SSE" counts as one sign, with no spaces
            term.append(Element("mi"))
    return [*terms, Element("mrow")]  # so that even a single long term has several
