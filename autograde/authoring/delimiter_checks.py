"""Finding delimiters that nbgrader did not act on, so that what they enclose would be released."""

from collections.abc import Iterator

from nbformat import NotebookNode
from rapidfuzz.distance import OSA
from traitlets.config import Config

from ..model.solutions import Delimiters
from .secrets import as_prose

MOST_SLIPS = 2  # mistyped letters


class Markers:
    def __init__(self, config: Config) -> None:
        delimiters = Delimiters(config)
        self._pairs = [delimiters.solution, delimiters.tests, delimiters.scheme]
        # A stub may repeat them, to show students where to type.
        self._stubs = set(map(str.strip, delimiters.stubs.splitlines()))

    def is_opened_in(self, source: str) -> bool:
        return any(begin in line for line in self._lines(source) for begin, _ in self._pairs)

    def objections(self, name: str, notebook: NotebookNode) -> Iterator[str]:
        """Yield an objection for each delimiter in a source notebook that nbgrader would miss."""
        for number, cell in enumerate(notebook.cells, 1):
            for begin, end in self._pairs:
                if slip := self._slip(cell.source, begin, end):
                    yield (
                        f"'{slip}' does not open or close anything ({name}, cell {number}). "
                        f"To hide what it encloses, write exactly {begin} and {end}."
                    )

    def _slip(self, source: str, begin: str, end: str) -> str | None:
        is_open = False
        for line in map(str.strip, source.splitlines()):
            if begin in line or (is_open and end in line):
                is_open = begin in line
            elif not is_open and line not in self._stubs and (end in line or _is_near(line, begin)):
                return line
        return None

    def _lines(self, source: str) -> list[str]:
        return [line for line in map(str.strip, source.splitlines()) if line not in self._stubs]


def _is_near(line: str, marker: str) -> bool:
    """Say whether the line is the delimiter but for case, spacing, a typo or its last word."""
    written, meant = as_prose(line).casefold(), as_prose(marker).casefold()
    cut_short = as_prose(" ".join(marker.split()[:-1])).casefold()
    slips = min(MOST_SLIPS, len(meant) // 6)
    is_cut_short = len(marker.split()) > 2 and written == cut_short
    is_comment = not (line[:1].isalnum() or line[:1] == "_")
    starts = [written, written[: len(meant)]] if is_comment else [written]
    return is_cut_short or any(OSA.distance(start, meant) <= slips for start in starts)
