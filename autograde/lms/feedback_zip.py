"""Packing pages of feedback under the names by which the LMS finds their students."""

import io
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from ..model.assignment import Assignment
from ..record.gradebook import open_gradebook
from ..record.outputs import Output
from ..record.receipts import load_receipts, sharing_an_upload
from ..support.files import Files
from ..support.lists import some

UPLOAD_AT = {
    "Canvas": "Upload it with Re-Upload Submissions, on the assignment's page. Canvas names each "
    "page after the student's own file, so tell them to save it with the ending .html.",
    "Moodle": "Upload it with Upload multiple feedback files in a zip, on the submissions page. "
    "That needs the feedback type Feedback files. Upload the marks first, or Moodle may skip them.",
    "Brightspace": "Upload it with Add Feedback Files, on the submissions page.",
}


def write_feedback_zip(
    assignment: Assignment,
    students: Iterable[str],
    output: Output,
    group_page: Callable[[str], Files],
) -> list[str]:
    """Pack the pages that these students already have, and return lines to print.

    An LMS shows a group's one entry to all its members, so that entry gets `group_page` of a
    member, which holds nothing personal.
    """
    with open_gradebook(assignment.course, to_read=True) as gradebook:
        receipts = load_receipts(gradebook, assignment.name)
    pages = {student: found for student in students if (found := _pages(assignment, student))}
    starts = {student: receipt.reply_to for student, receipt in receipts.items()}
    for group in sharing_an_upload(receipts):  # Canvas shows what one of them gets to them all
        starts |= dict.fromkeys(group, starts[min(group)])
    sharers = Counter(starts.values())
    entries = defaultdict(list)
    for student in pages:
        entries[starts.get(student, "")].append(student)
    by_hand = entries.pop("", [])

    packed = io.BytesIO()
    alone: Counter[str] = Counter()
    groups: Counter[str] = Counter()
    members = []
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        # Beside the LMS's entries, it could take a folder such as ada_12_34/ for one of its own.
        for student in [] if entries else by_hand:
            for page in pages[student]:
                archive.write(page, f"{student}/{page.name}")
        for start, (student, *others) in entries.items():
            receipt = receipts[student]
            if sharers[start] == 1 and receipt.group != receipt.sender:
                for page in pages[student]:
                    archive.write(page, start + page.name)
                alone[receipt.lms] += 1
                continue
            members += [student, *others]
            for name, content in group_page(student).items():
                archive.writestr(start + name, content)
            groups[receipt.lms] += 1
    output.write(packed.getvalue())

    if not entries:
        return [
            f"Wrote {output.path}, with a folder for each student ({len(by_hand)}). Only work "
            "collected from Canvas, Moodle or Brightspace can go back in one upload."
        ]
    lines = [
        f"Wrote {output.path} for {lms}, with {_contents(alone[lms], groups[lms])}. "
        f"{UPLOAD_AT[lms]}"
        for lms in alone + groups
    ]
    if members:
        lines.append(
            "A group's page has no names, totals or comments. Send these members their own pages, "
            f"from {assignment.course.feedback('ID', assignment.name)}: {some(sorted(members))}."
        )
    if by_hand:
        lines.append(f"Left out, as the LMS has no place for them: {some(by_hand)}.")
    return lines


def _pages(assignment: Assignment, student: str) -> list[Path]:
    folder = assignment.course.feedback(student, assignment.name)
    pages = (folder / f"{handout.name}.html" for handout in assignment.handouts)
    return [page for page in pages if page.is_file()]


def _contents(students: int, groups: int) -> str:
    counts = {"student": students, "group": groups}
    told = (f"{n} {noun}" if n == 1 else f"{n} {noun}s" for noun, n in counts.items() if n)
    return f"feedback for {' and '.join(told)}"
