"""What the page shows of the class list, and of one student's whole submission."""

from markupsafe import Markup

from ..model.graded import verdict_of
from ..model.handout import Handout, name_of
from ..pages import render
from ..pages.references import reference, references_in
from ..pages.setting import Setting
from ..record.class_results import Status
from ..repair.folder import read_folder
from ..repair.parse import looks_like_notebook, parse_file
from ..support.errors import NeedsAPerson
from ..support.files import TIMESTAMP
from .access import Marker, alias
from .by_question import row_view, rubric_view
from .held_work import decisions_view, holds_view
from .markbook import Markbook
from .marking_session import Json, MarkingSession
from .refusals import BadRequest


def class_view(session: MarkingSession, *_: object) -> Json:
    book, regrader = session.book, session.regrader
    # Read this first, or work whose regrading ends meanwhile would look ungraded.
    regrading = list(filter(book.has, regrader.waiting))
    sections = session.sections.by_student()
    results = book.results(reread_work=True)
    students = [
        {
            "student": result.student,
            "alias": alias(result.student),
            "name": f"{result.first_name} {result.last_name}".strip(),
            "section": sections.get(result.student, ""),
            "status": result.status,
            "score": result.score,
            "penalty": result.penalty,
        }
        for result in results
    ]
    ungraded = [r.student for r in results if r.status == Status.NOT_GRADED]
    ungraded = [student for student in ungraded if student not in regrading]
    return {
        "students": students,
        "out_of": sum(book.assignment.points.values()),
        "holds": holds_view(session, results),
        "decisions": decisions_view(book, results),
        "regrading": regrading,
        "failures": list(filter(None, map(regrader.failure, ungraded))),
        "ungraded": len(ungraded),
    }


def student_view(session: MarkingSession, _: Marker, sent: Json) -> Json:
    book, student = session.book, sent["student"]
    marks, is_ungradable = {}, False
    for question in book.questions.values():
        row = book.rows(question, [student]).get(student)
        if row is None:
            raise BadRequest(f"This work is not graded yet. Run: rsq grade {book.assignment.name}")
        is_ungradable = row.is_ungradable
        marks[question.id] = row_view(book, question, row) | {
            "title": question.title,
            "is_test": question.is_test,
            "rubric": rubric_view(book.rubric(question)),
        }
    result = {each.student: each for each in book.results(reread_work=False)}[student]
    graded = (_as_graded(book, student, handout) for handout in book.assignment.handouts)
    return {
        "student": student,
        "alias": alias(student),
        "notes": [*map(str, result.decisions), *result.notes],
        "holds": holds_view(session, [result]),
        "files": _as_handed_in(book, student) if is_ungradable else list(graded),
        "marks": marks,
    }


def find_reference(session: MarkingSession, _: Marker, sent: Json) -> Json:
    """Find the answer whose reference is in the text, which may be a student's whole request."""
    book, wanted = session.book, references_in(sent["text"])
    for result in book.results(reread_work=False) if wanted else ():
        for question in book.questions.values():
            if reference(book.assignment.name, result.student, question.key) in wanted:
                section = session.sections.by_student().get(result.student)
                return {"student": result.student, "question": question.id, "section": section}
    whose = book.assignment.name + ("" if book.students is None else " in your sections")
    raise BadRequest(
        f"No answer to {whose} has that reference. One looks like 3F9A2-C41B7, and stands under "
        "each mark in a student's feedback."
    )


def _as_graded(book: Markbook, student: str, handout: Handout) -> Json:
    cells = book.answers.cells(student, handout.name)
    setting = Setting.of(book.assignment, handout, student, cells)
    shown = [
        {
            "html": render.cell(cell, setting),
            "question": f"{handout.name}/{name_of(cell)}",
            "is_answer": bool((slot := handout.slot_of(cell)) and slot.is_answer),
            "slip": (verdict := verdict_of(cell)) and verdict.slip,
        }
        for cell in cells
    ]
    return {"name": handout.file_name, "cells": shown}


def _as_handed_in(book: Markbook, student: str) -> list[Json]:
    """Show as much as can be read of work that could not be graded."""
    course = book.assignment.course
    folder = course.submitted(student, book.assignment.name)
    shown_folder = folder.relative_to(course.root) if folder.is_relative_to(course.root) else folder
    try:
        files = read_folder(course, folder).files
    except (NeedsAPerson, OSError):
        return [{"name": str(shown_folder), "cells": []}]

    def shown(name: str) -> list[Markup]:
        if not looks_like_notebook(name, files[name]):
            return []
        try:
            return [render.cell(vars(c)) for c in parse_file(name, files[name], course.limits)]
        except NeedsAPerson:
            return [render.code(files[name].decode(errors="replace"))]

    return [
        {"name": str(shown_folder / name), "cells": [{"html": html} for html in shown(name)]}
        for name in sorted(files.keys() - {TIMESTAMP})
    ]
