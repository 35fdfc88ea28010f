"""Keeping what students were not given out of their feedback.

A graded notebook holds hidden tests and mark schemes, so the instructor's cells are always shown
from the released notebook, and a test's outputs never are. What is left is text that a run made.
"""

import json
import re

from ..model.handout import Cell, Handout

SHORTEST_SECRET = 10  # characters; a line such as `else:` gives nothing away

# An error raised during a test may quote the test or its inputs. Its type does not.
RAISED = re.compile(r"(The function raised \w+).*", re.DOTALL)
UNFINISHED = re.compile(r"(The check did not finish \([\w ]+).*", re.DOTALL)


class Secrets:
    def __init__(self, handout: Handout) -> None:
        released = "\n".join(slot.released for slot in handout.slots)
        code = (slot.cell["source"] for slot in handout.slots if slot.cell["cell_type"] == "code")
        lines = {line.strip() for source in code for line in source.splitlines()}
        self._lines = [
            line for line in lines if len(line) >= SHORTEST_SECRET and line not in released
        ]

    def message(self, text: str) -> str:
        """Return a verdict's message without the words of any error that a test ran into."""
        text = UNFINISHED.sub(r"\1).", RAISED.sub(r"\1.", text))
        return "" if any(line in text for line in self._lines) else text

    def without_quotations(self, cell: Cell) -> Cell:
        """Leave out each output that repeats a hidden line, as IPython's history does."""
        lines = [json.dumps(line)[1:-1] for line in self._lines if line not in cell["source"]]
        if not lines or not cell.get("outputs"):
            return cell

        def quotes(output: Cell) -> bool:
            text = json.dumps({**output, "traceback": None})  # which is never shown
            return any(line in text for line in lines)

        return {**cell, "outputs": [each for each in cell["outputs"] if not quotes(each)]}
