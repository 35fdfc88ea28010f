"""Packing pages of feedback under the names by which the LMS finds their students."""

import io
import zipfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from nbgrader.api import Gradebook

from ..assignment import Assignment
from ..files import write_atomically
from ..record.receipts import load_receipts

UPLOAD_AT = {
    "Canvas": "Upload it with Re-Upload Submissions, on the assignment's page. Canvas names each "
    "page after the student's own file, so tell them to save it with the ending .html.",
    "Moodle": "Upload it with Upload multiple feedback files in a zip, on the submissions page.",
    "Brightspace": "Upload it with Add Feedback Files, on the submissions page.",
}


def write_feedback_zip(
    gradebook: Gradebook, assignment: Assignment, students: Iterable[str], path: Path
) -> list[str]:
    """Packs the pages that these students already have. Returns lines to print."""
    receipts = load_receipts(gradebook, assignment.name)
    pages: dict[str, Path] = {}
    routes: Counter[str] = Counter()
    by_hand = []
    for student in students:
        folder = assignment.course.feedback(student, assignment.name)
        theirs = [folder / f"{handout.name}.html" for handout in assignment.handouts]
        if not (theirs := [page for page in theirs if page.is_file()]):
            continue
        receipt, start = receipts.get(student), f"{student}/"
        if receipt and receipt.reply_to:
            start = receipt.reply_to  # a group shares one, and gets one page
            routes[receipt.lms] += 1
        else:
            by_hand.append(student)
        pages |= {start + page.name: page for page in theirs}
    if routes:  # an LMS could take a folder such as ada_12_34/ for one of its own
        pages = {n: page for n, page in pages.items() if n.partition("/")[0] not in by_hand}

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, page in pages.items():
            archive.write(page, name)
    write_atomically(path, packed.getvalue())

    if not routes:
        return [
            f"Wrote {path}, with a folder for each student ({len(by_hand)}). Only work collected "
            "from Canvas, Moodle or Brightspace can go back in one upload."
        ]
    lines = [f"Wrote {path} for {lms} ({n} in all). {UPLOAD_AT[lms]}" for lms, n in routes.items()]
    if by_hand:
        lines.append(f"Left out, as their work did not come from the LMS: {', '.join(by_hand)}.")
    return lines
