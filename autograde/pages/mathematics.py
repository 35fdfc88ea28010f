"""TeX as MathML, which browsers typeset with no script and no download."""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element

LONGEST_FORMULA = 2_000
DEFINES_A_MACRO = re.compile(r"\\(def|let|(re)?new\w+|Declare\w+)\b")  # it could expand for ever
# Environments that the converter knows only by the name of their nearest relative.
ALIGNED = re.compile(r"\\(begin|end)\{(aligned|gather(ed)?\*?|eqnarray\*?|align)\}")
EQUATION = re.compile(r"\\(begin|end)\{equation\*?\}")


@lru_cache(maxsize=4096)
def typeset(tex: str, displayed: bool = False) -> str:
    """Not yet sanitised. TeX that cannot be typeset is shown as it was written."""
    as_written = f"<code>{escape(tex)}</code>"
    if len(tex) > LONGEST_FORMULA or DEFINES_A_MACRO.search(tex):
        return as_written
    tex = ALIGNED.sub(r"\\\1{align*}", EQUATION.sub("", tex))
    tex = re.sub(r"\\bar\b", r"\\overline", tex)  # the short bar of a mean could pass for a dot
    try:
        formula = convert_to_element(tex, display="block" if displayed else "inline")
        for element in formula.iter():  # it writes symbols as entities, and \text{<} as it is
            element.text = element.text and unescape(element.text)
        return tostring(formula, encoding="unicode")
    except Exception:  # its errors share no base class
        return as_written
