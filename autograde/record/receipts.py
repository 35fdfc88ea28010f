"""What `rsq collect` knows about each submission that its files do not say."""

from collections import defaultdict
from dataclasses import dataclass, field

from nbgrader.api import Gradebook

from . import tables
from .store import Store


@dataclass
class Receipt:
    """What `rsq collect` knows of one student's submission. Its fields are stored by name."""

    lms: str
    sender: str  # the download's id for the student
    name: str = ""  # the download's name for the student
    reply_to: str = ""  # how entries start in the zip of feedback; empty if the LMS takes none
    late: bool = False  # whether the LMS marks it late
    time: str = ""  # as the LMS wrote it, perhaps with no zone
    serial: int = 0  # rises with each upload, where the LMS gives no time
    stamp: str = ""  # what rsq wrote into timestamp.txt, so that a person's change is kept
    doubt: str = ""  # why there is no timestamp.txt, if the work may have been late
    due: str = ""  # the student's own due date, as the LMS wrote it
    is_due_unclear: bool = False  # they have their own due date, but it cannot be read
    extension_seconds: float = 0  # what rsq made of it, so that a person's change is kept
    is_draft: bool = False
    group: str = ""  # the same for all who handed in together; `sender`, if that is the group
    renamed: list[str] = field(default_factory=list)  # files that its code names, as handed in
    matched: bool = False  # whether a roster or a person said whose work it is
    current: str = ""  # the attempt that counts
    seen: dict[str, str] = field(default_factory=dict)  # each attempt's digest and time


RECEIPTS = Store(tables.receipts, Receipt)


def load_receipts(gradebook: Gradebook, assignment: str) -> dict[str, Receipt]:
    return {student: each for (student,), each in RECEIPTS.under(gradebook, assignment).items()}


def save_receipts(gradebook: Gradebook, assignment: str, receipts: dict[str, Receipt]) -> None:
    RECEIPTS.replace_under(gradebook, (assignment,), {(s,): each for s, each in receipts.items()})


def partners(receipts: dict[str, Receipt]) -> dict[str, set[str]]:
    """Return the other members for each student who is in a group."""
    groups = defaultdict(set)
    for student, receipt in receipts.items():
        groups[receipt.group or (receipt.lms, receipt.sender)].add(student)
    return {s: group - {s} for group in groups.values() if len(group) > 1 for s in group}


def sharing_an_upload(receipts: dict[str, Receipt]) -> list[list[str]]:
    """List the groups whose members each appear as a sender of the same upload, as in Canvas."""
    uploads = defaultdict(list)
    for student, receipt in receipts.items():
        if receipt.serial and receipt.reply_to:
            uploads[receipt.current].append(student)
    return [same for same in uploads.values() if len({receipts[s].sender for s in same}) > 1]
