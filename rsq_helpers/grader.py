"""How a notebook that is being graded reports to the judge, which runs in another process."""

import os
from typing import Any

OBSERVATION = "application/vnd.rsq.observation+json"
STUDENT_ID = "student_id"
ID_VARIABLE = "RSQ_STUDENT_ID"  # set by a grader, to run the work against another id


def mode() -> str:
    """Return nbgrader's name for what runs the notebook: "autograde", "validate" or nothing."""
    return os.environ.get("NBGRADER_EXECUTION", "")


def report(question: str, **observed: Any) -> None:
    from IPython.display import publish_display_data

    publish_display_data({OBSERVATION: {"question": question, **observed}})
