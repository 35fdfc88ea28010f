"""What `rsq collect` knows about each submission that its files do not say."""

from dataclasses import dataclass, field

from nbgrader.api import Gradebook

from .tables import get_setting, set_setting


@dataclass
class Receipt:
    """Its fields are stored by name."""

    lms: str
    sender: str  # the download's id for the student
    name: str = ""  # and its name for them
    reply_to: str = ""  # how entries start in the zip of feedback; empty if the LMS takes none
    late: bool = False  # in the LMS's view
    time: str = ""  # as the LMS wrote it, perhaps with no zone
    serial: int = 0  # rises with each upload, where the LMS gives no time
    stamp: str = ""  # what rsq wrote into timestamp.txt, so that a person's change is kept
    doubt: str = ""  # why there is no timestamp.txt, if the work may have been late
    matched: bool = False  # by a roster or a person, rather than filed under the download's name
    current: str = ""  # the attempt that counts
    seen: dict[str, str] = field(default_factory=dict)  # each attempt's digest and time


def load_receipts(gradebook: Gradebook, assignment: str) -> dict[str, Receipt]:
    stored = get_setting(gradebook, assignment, "receipts") or {}
    return {student: Receipt(**values) for student, values in stored.items()}


def save_receipts(gradebook: Gradebook, assignment: str, receipts: dict[str, Receipt]) -> None:
    """The caller commits."""
    set_setting(gradebook, assignment, "receipts", {s: vars(r) for s, r in receipts.items()})
