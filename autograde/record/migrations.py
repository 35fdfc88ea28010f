"""Bringing a gradebook that an earlier rsq wrote up to this format, in one transaction."""

import json
from contextlib import suppress
from typing import Any

from nbgrader.api import Gradebook
from sqlalchemy import JSON, column, insert, select, table

from ..keys import key_path
from ..model.assignment import Assignment
from ..model.course import Course
from ..model.holds import ungradable
from ..support.errors import CannotRun
from ..support.files import digest
from .register import registered
from .tables import get_setting, gradings, metadata, set_setting, take_write_lock

FORMAT = 2


def bring_up_to_date(gradebook: Gradebook, course: Course) -> None:
    metadata.create_all(gradebook.engine)
    stored = get_setting(gradebook, "", "format")
    if stored is not None and stored > FORMAT:
        raise CannotRun("A newer rsq wrote this gradebook. Upgrade rsq to open it.")
    if stored != FORMAT:
        take_write_lock(gradebook)  # another command may be doing the same
        if get_setting(gradebook, "", "format") == 1:
            _from_format_1(gradebook, course)
        set_setting(gradebook, "", "format", FORMAT)
    gradebook.db.commit()


def _from_format_1(gradebook: Gradebook, course: Course) -> None:
    """Marks that were final stay so: ids hold nothing until the work is graded again."""
    columns = ["assignment", "student", "work", "rules", "problem", "id_used"]
    old = table("rsq_grading", *map(column, columns), column("notes", JSON), column("doubts", JSON))
    rows = gradebook.db.execute(select(old)).all()
    fingerprints = {}
    for name in {row.assignment for row in rows}:
        with suppress(CannotRun):  # its files have gone, so its work is not current anyway
            assignment = registered(gradebook, course, name)
            fingerprints[_fingerprint_1(assignment)] = assignment.fingerprint
    new: list[dict[str, Any]] = [
        {
            "assignment": row.assignment,
            "student": row.student,
            "work": row.work,
            "content": row.work,
            "rules": fingerprints.get(row.rules, row.rules),
            "holds": [ungradable(row.problem).to_json()] if row.problem else [],
            "notes": row.doubts + row.notes,
            "blank": [],
            "id_used": row.id_used,
        }
        for row in rows
    ]
    gradings.drop(gradebook.db.connection())
    gradings.create(gradebook.db.connection())
    if new:
        gradebook.db.execute(insert(gradings), new)


def _fingerprint_1(assignment: Assignment) -> str:
    key = key_path(assignment.source)
    rules = json.dumps(assignment.cells_and_settings, sort_keys=True, default=str).encode()
    key_text = key.read_bytes() if key.is_file() else b""
    return digest({**assignment.files, "/cells": rules, "/key": key_text})
