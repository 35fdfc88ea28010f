"""Judging a plain nbgrader test cell by its outputs."""

import math
import re

from rsq_helpers.marking import Outcome, Verdict

from ..model.graded import first_error
from ..model.handout import Cell
from ..run.outputs import FAILURE, WARNING

# NumPy 2 prints its numbers as np.float64(0.5) and its truth values as np.False_.
NUMPY_VALUE = re.compile(r"(?:np\.\w+|array)\(\[?([^,\]]*)\]?(?:, dtype=\w+)?\)|np\.(\w+)_")
WRITES_TO_STDERR = re.compile(r"\bstderr\b|\blog\w*\.(error|critical)\(", re.IGNORECASE)


def judge_assert(cell: Cell, points: float, language: str) -> tuple[float | None, Verdict]:
    """Give a plain test's score and its reason. The score is None if a person has to decide."""
    if cell["execution_count"] is None:
        return 0, Verdict(Outcome.NOT_RUN, "The test did not run.")
    if error := first_error(cell):
        # Only the kind of error: its message may quote a hidden test.
        return 0, Verdict.earning(0, f"The test failed ({error['ename'][:60]}).")
    if _fails_on_stderr(cell, language):
        return 0, Verdict.earning(0, "The test failed.")
    results = (out["data"] for out in cell["outputs"] if out["output_type"] == "execute_result")
    text = next((str(data.get("text/plain", "")).strip() for data in results), "")
    if wrapped := NUMPY_VALUE.fullmatch(text):
        text = wrapped[1] or wrapped[2] or ""
    try:
        value = float("0" if text == "False" else text)
    except ValueError:
        value = points
    if not points:  # any value but a false one passes
        return 0, Verdict.earning(0 if text == "False" or math.isnan(value) else 1)
    if value > points:
        message = f"The test gave {value:g} as its score, but it is worth {points:g}."
        return None, Verdict(Outcome.NOT_RUN, message)
    # As in nbgrader, a negative value is something that the test shows, not a score.
    score = 0.0 if math.isnan(value) else points if value < 0 else value
    return score, Verdict.earning(score / points)


def _fails_on_stderr(cell: Cell, language: str) -> bool:
    """Some kernels report errors only there, and a Python test may be written to. Otherwise what
    appears there is a warning or a progress bar, which fails nothing."""
    said = "".join("".join(out["text"]) for out in cell["outputs"] if out.get("name") == "stderr")
    if language != "python":
        return bool(said)
    is_meant = WRITES_TO_STDERR.search(cell["source"]) and WARNING.sub("", said).strip()
    return bool(is_meant or FAILURE.search(said))
