"""The notation that the coach's rules are written in."""

import re
from collections.abc import Callable
from functools import cached_property


class Phrases:
    """These are alternatives, split by ` | `, that match whole words in a clause's plain text.

    Each is a regular expression in which ` ... ` stands for up to eight words of one clause. The
    bound keeps matching linear in the length of the text. A line break counts as a space, and one
    set goes inside another through an f-string.
    """

    def __init__(self, source: str) -> None:
        self._source = source

    def __str__(self) -> str:
        return f"(?:{self._source})"

    @cached_property
    def _regex(self) -> re.Pattern[str]:  # compiled on first use, so that importing is quick
        source = " ".join(self._source.split()).replace(" | ", "|")
        source = source.replace(" ... ", r"(?: [^ ,]+){0,8}? ")
        return re.compile(rf"(?<!\S)(?:{source})(?!\S)")

    def found_in(self, text: str) -> bool:
        return self._regex.search(text) is not None

    def first_in(self, text: str) -> re.Match[str] | None:
        return self._regex.search(text)

    def starts(self, text: str) -> bool:
        return self._regex.match(text) is not None

    def rewrite(self, text: str, reword: Callable[[str], str]) -> str:
        return self._regex.sub(lambda match: reword(match.group()), text)
