"""The short reference by which a student names one of their answers to a marker."""

import re

from ..model.holds import CellKey
from ..support.files import digest

REFERENCE = re.compile(r"\b([\dA-F]{5})\W?([\dA-F]{5})\b")


def reference(assignment: str, student: str, question: CellKey) -> str:
    """Return a code that never changes, and gives neither the student nor the question away."""
    code = digest({"": ascii([assignment, student, *question]).encode()}).upper()
    return f"{code[:5]}-{code[5:10]}"


def references_in(text: str) -> set[str]:
    return {"-".join(halves) for halves in REFERENCE.findall(text.upper())}
