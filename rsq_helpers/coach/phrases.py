"""The notation that the coach's rules are written in."""

import re
from collections.abc import Iterator
from functools import cached_property


class Phrases:
    """Alternatives, split by `|`, that match whole words in a clause's plain text.

    Each is a regular expression in which ` ... ` stands for up to eight words. The bound keeps
    matching linear in the length of the text. One set goes inside another through an f-string.
    """

    def __init__(self, source: str) -> None:
        self._source = source

    def __str__(self) -> str:
        return f"(?:{self._source})"

    @cached_property
    def _regex(self) -> re.Pattern[str]:  # compiled on first use, so that importing is quick
        source = "|".join(" ".join(part.split()) for part in self._source.split("|"))
        source = source.replace(" ... ", r"(?: \S+){0,8}? ")
        return re.compile(rf"(?<!\S)(?:{source})(?!\S)")

    def found_in(self, text: str) -> bool:
        return self._regex.search(text) is not None

    def starts(self, text: str) -> bool:
        return self._regex.match(text) is not None

    def matches(self, text: str) -> Iterator[re.Match[str]]:
        return self._regex.finditer(text)
