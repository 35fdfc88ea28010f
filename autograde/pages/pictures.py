"""Pictures, however a notebook gives them, as data inside the page."""

import re
from base64 import b64encode
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

from bs4 import BeautifulSoup
from markupsafe import escape

from ..support.limits import MB
from .sanitise import VALUES
from .setting import KINDS, Setting

MIME_TYPES = [f"image/{kind}" for kind in dict.fromkeys(KINDS.values())]
EMBEDDED = re.compile(
    r"""data:image/([\w+]+);(?:charset=[\w-]+;)?base64,([\w+/=\r\n]++(?=["')>])|[\w+/=]+)"""
)
STYLED_WIDTH = re.compile(r"(?<![\w-])width: *(\d+(px|%))")
MOST_REPEATED = 1 * MB  # without a limit, a short text could repeat a large picture without end

Bundle = Mapping[str, Any]  # one thing in several forms, by MIME type


class Pictures:
    """This finds the pictures that one text refers to."""

    def __init__(self, attachments: Mapping[str, Bundle], setting: Setting) -> None:
        self._attachments, self._setting = attachments, setting
        self._addresses: dict[str, str | None] = {}
        self._shown: set[str] = set()
        self._repeated = 0

    def set_aside(self, text: str) -> str:
        """Put a short name in place of each embedded picture, which may dwarf the words."""

        def named(found: re.Match[str]) -> str:
            name, kind = f"embedded-picture-{len(self._addresses)}", found[1].replace("jpg", "jpeg")
            self._addresses[name] = f"data:image/{kind};base64,{found[2]}"
            return name

        return EMBEDDED.sub(named, text)

    def tag(self, written: str) -> str:
        """Return the `<img>` to show for one that was written, or words for what is missing."""
        found = BeautifulSoup(written, "html.parser").img
        given = {name: str(value) for name, value in found.attrs.items()} if found else {}
        name, description = unquote(given.get("src", "")).strip(), given.get("alt", "")
        if address := self._address(name):
            styled = STYLED_WIDTH.search(given.get("style", ""))
            width = escape(styled[1] if styled else given.get("width", ""))
            return f'<img src="{address}" alt="{escape(description)}" width="{width}">'
        words = escape(description or name[:100])
        # Fetching a picture from the web would tell its host who is reading.
        if name.startswith(("http://", "https://")):
            return f'<em>[Picture on the web: <a href="{escape(given["src"])}">{words}</a>]</em>'
        return f"<em>[Picture not shown: {words}]</em>"

    def _address(self, name: str) -> str | None:
        if name not in self._addresses:
            self._addresses[name] = self._find(name)
        address = self._addresses[name]
        if address in self._shown:
            self._repeated += len(address)
            return address if self._repeated <= MOST_REPEATED else None
        if address and VALUES["src"].fullmatch(address):
            self._shown.add(address)
            return address
        return None

    def _find(self, name: str) -> str | None:
        if name.startswith("attachment:"):
            attached = {unquote(each): bundle for each, bundle in self._attachments.items()}
            bundle = attached.get(name.removeprefix("attachment:"))
            return picture_address(bundle) if isinstance(bundle, Mapping) else None
        return None if "//" in name else self._setting.picture(name.partition("?")[0])


def picture_address(bundle: Bundle) -> str | None:
    kind = next((kind for kind in MIME_TYPES if kind in bundle), None)
    if kind is None:
        return None
    content = joined(bundle[kind])
    if kind == "image/svg+xml" and "<" in content:  # in an <img>, it can neither run nor fetch
        content = b64encode(content.encode(errors="replace")).decode()
    address = f"data:{kind};base64,{content}"
    return address if VALUES["src"].fullmatch(address) else None


def joined(text: Any) -> str:
    """Join text that a notebook file holds as a list of lines."""
    return "".join(map(str, text)) if isinstance(text, list) else str(text)
