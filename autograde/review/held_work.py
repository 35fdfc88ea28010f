"""What the page shows of holds, open and settled."""

import re
from collections import defaultdict

from ..model.holds import Action, Cause, Hold
from ..pages.headings import with_headings
from ..pages.wording import counted
from ..record.class_results import Result
from ..record.decisions import Decision
from ..record.hand_marks import work_as_graded
from ..record.settlements import Settlement
from ..support.files import digest
from .markbook import Markbook
from .marking_session import Json, MarkingSession
from .regrading import OtherId
from .remedies import FOR_SEVERAL, Held

SETS_THE_ID = re.compile(r"^student_id\s*=", re.MULTILINE)


def open_holds(book: Markbook, results: list[Result]) -> dict[tuple[str, str], Held]:
    """Return the open holds by student and version. A version covers all that its labels show."""
    work = work_as_graded(book.gradebook, book.assignment.name)
    held = {result.student: result for result in results if result.holds}
    rows = {q.key: book.rows(q, held) for q in book.questions.values()} if held else {}
    found = {}
    for student, result in held.items():
        theirs = {key: each[student] for key, each in rows.items() if student in each}
        for hold in result.holds:
            marks = [result.marks.get(test) for test in hold.tests or book.assignment.tests]
            version = _digest(hold, marks, work.get(student))
            found[student, version] = Held(book.assignment, result, hold, theirs)
    return found


def holds_view(session: MarkingSession, results: list[Result]) -> list[list[Json]]:
    """Show the open holds, grouping those with the same reason so they can be settled at once."""
    book, alike = session.book, defaultdict(list)
    holds, worded = open_holds(book, results), with_headings(book.assignment)
    other_ids = {
        (student, version): OtherId(student, held.hold.other_id, version)
        for (student, version), held in holds.items()
        if held.hold.other_id is not None
    }
    previews = session.regrader.previews(list(other_ids.values()))
    for (student, version), held in holds.items():
        hold, other_id = held.hold, other_ids.get((student, version))
        preview = previews.get(other_id) if other_id else None
        remedies = [
            {"action": a, "label": held.label(a, preview), "label_for_all": FOR_SEVERAL[a]}
            for a in hold.remedies
        ]
        alike[hold.reason, tuple(hold.tests), tuple(hold.remedies)].append(
            {
                "student": student,
                "reason": worded(hold.reason),
                "words": worded(str(hold)),
                "version": version,
                "remedies": remedies,
                "cells": _cells_in_question(book, hold),
                "is_working": bool(other_id) and preview is None,
                "trouble": preview if isinstance(preview, str) else "",
            }
        )
    return list(alike.values())


def decisions_view(book: Markbook, results: list[Result]) -> list[Json]:
    worded = with_headings(book.assignment)
    return [
        {
            "student": result.student,
            "words": worded(str(made)),
            "version": version_of(made),
            "label": _how_to_reopen(made),
            "cells": _cells_in_question(book, made.hold),
        }
        for result in results
        for made in result.decisions
    ]


def version_of(made: Decision) -> str:
    given = sorted(made.given.items()) if isinstance(made, Settlement) else []
    return _digest(made.hold.key, made.action, made.content, made.made_by, given)


def _how_to_reopen(made: Decision) -> str:
    if isinstance(made, Settlement) and made.action == Action.MARK_BY_HAND:
        return f"Reopen, and clear {counted(len(made.given), 'hand mark')}"
    return "Reopen"


def _cells_in_question(book: Markbook, hold: Hold) -> list[Json]:
    if hold.cause != Cause.ID:
        tests = (q for q in book.questions.values() if q.key in hold.tests)
        return [{"id": test.id, "title": test.title} for test in tests]
    handouts = book.assignment.handouts
    return [
        {"id": f"{h.name}/{name}", "title": f"the id in {h.name}" if handouts[1:] else "the id"}
        for h in handouts
        for name, slot in h.named.items()
        if SETS_THE_ID.search(slot.released)
    ]


def _digest(*things: object) -> str:
    return digest({"": ascii(things).encode()})[:16]
