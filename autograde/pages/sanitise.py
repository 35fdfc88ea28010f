"""The one gate through which HTML that someone else wrote reaches a page."""

import re

import nh3
from markupsafe import Markup

TEXT_TAGS = {
    *("p", "div", "span", "br", "hr", "blockquote", "pre", "code", "kbd", "a", "img", "center"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "dl", "dt", "dd", "font"),
    *("b", "strong", "i", "em", "u", "s", "del", "mark", "small", "sub", "sup"),
    *("table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td", "details", "summary"),
}
MATH_TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "mphantom"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mfrac", "msqrt", "mroot"),
    *("mtable", "mtr", "mtd", "menclose"),
}
MATH_ATTRIBUTES = {
    *("display", "displaystyle", "mathvariant", "accent", "accentunder", "stretchy", "fence"),
    *("form", "movablelimits", "columnalign", "notation", "linethickness", "width"),
}
ATTRIBUTES = {
    "*": set(),
    "a": {"href"},
    "img": {"src", "alt", "width"},
    "ol": {"start"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
    **dict.fromkeys(MATH_TAGS, MATH_ATTRIBUTES),
}
# A picture must be in the page itself, and nothing may be large enough to hide its neighbours.
VALUES = {
    "src": re.compile(r"data:image/(png|jpeg|gif|webp|bmp|svg\+xml);base64,[\w+/=\s]*"),
    "href": re.compile(r"(https?://|mailto:).{1,500}"),
    **dict.fromkeys(("width", "linethickness"), re.compile(r"\d(\.\d+)?(em|ex|pt|px)?")),
}
PICTURE_WIDTH = re.compile(r"[1-9]\d{0,3}(px|%)?")

# An HTML parser copies each unclosed one of these, with its attributes, into every later block.
# It does so only thrice for identical tags, so any with attributes, but a plain link, are renamed.
REOPENED = re.compile(
    r'<(?!a href="[^"<]{0,600}">)(a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)(?=[\s/])',
    re.IGNORECASE,
)
MOST_TAGS = 10_000  # nesting costs the parser quadratic time


def _checked(tag: str, attribute: str, value: str) -> str | None:
    allowed = PICTURE_WIDTH if (tag, attribute) == ("img", "width") else VALUES.get(attribute)
    return value if allowed is None or allowed.fullmatch(value) else None


_cleaner = nh3.Cleaner(
    tags=TEXT_TAGS | MATH_TAGS,
    attributes=ATTRIBUTES,
    attribute_filter=_checked,
    url_schemes={"http", "https", "mailto", "data"},
)


def inert(html: str) -> Markup | None:
    """Strip scripts, styles, ids, classes and downloads. Return None if there are too many tags."""
    if html.count("<") > MOST_TAGS:
        return None
    return Markup(_cleaner.clean(REOPENED.sub("<span", html).encode(errors="replace").decode()))
