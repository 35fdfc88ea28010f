"""Bringing a gradebook that an earlier rsq wrote up to this format, in one transaction.

No mark changes, and none goes back for review.
"""

import json
from contextlib import suppress
from typing import Any

from nbgrader import api
from nbgrader.api import Grade, Gradebook
from sqlalchemy import JSON, Table, column, delete, insert, inspect, select, table

from ..keys import key_path
from ..model.assignment import Assignment
from ..model.course import Course
from ..model.holds import CellKey, ungradable
from ..model.marked_work import work_in_autograded
from ..repair.folder import work_digest
from ..support.errors import CannotRun
from ..support.files import digest, walk
from . import tables
from .basis import adopt, load_grades, save_bases, save_grades
from .register import registered, registered_points
from .rows import rows_of
from .rubrics import is_plain
from .tables import COURSE, gradings, settings
from .transactions import transaction

FORMAT = 3
Row = dict[str, Any]


def bring_up_to_date(gradebook: Gradebook, course: Course) -> None:
    db = gradebook.db
    with transaction(gradebook):
        tables.metadata.create_all(db.connection())
        if _format(gradebook) == FORMAT:
            return
    with transaction(gradebook, exclusive=True):  # another command may be doing the same
        if (stored := _format(gradebook)) == FORMAT:
            return
        old = _take_gradings(gradebook) if stored else []
        _move_settings(gradebook)
        if old:
            rows = _from_format_1(gradebook, course, old) if stored == 1 else old
            db.execute(insert(gradings), [row | {"bases": []} for row in rows])
            for name in {row["assignment"] for row in rows}:
                _note_bases(gradebook, course, name, [r for r in rows if r["assignment"] == name])
        db.execute(delete(settings))
        db.execute(insert(settings).values(scope=COURSE, name="format", value=FORMAT))


def _format(gradebook: Gradebook) -> int | None:
    stored: int | None = gradebook.db.scalar(select(settings.c.value).filter_by(name="format"))
    if stored is not None and stored > FORMAT:
        raise CannotRun("A newer rsq wrote this gradebook. Upgrade rsq to open it.")
    return stored


def _take_gradings(gradebook: Gradebook) -> list[Row]:
    """Return the rows of the old table, and put an empty one of this format in its place."""
    connection, as_json = gradebook.db.connection(), ("holds", "notes", "blank", "doubts")
    names = [each["name"] for each in inspect(connection).get_columns(gradings.name)]
    columns = (column(n, JSON if n in (*as_json, "id_evidence") else None) for n in names)
    rows = connection.execute(select(table(gradings.name, *columns))).mappings().all()
    gradings.drop(connection)
    gradings.create(connection)
    return list(map(dict, rows))


def _from_format_1(gradebook: Gradebook, course: Course, rows: list[Row]) -> list[Row]:
    """Convert gradings from format 1. No id is held, so marks that were final stay so."""
    fingerprints = {}
    for name in {row["assignment"] for row in rows}:
        with suppress(CannotRun):  # its files have gone, so its work is not current anyway
            assignment = registered(gradebook, course, name)
            fingerprints[_fingerprint_1(assignment)] = assignment.fingerprint
    return [
        {name: row[name] for name in ("assignment", "student", "work", "id_used")}
        | {
            "content": row["work"],
            "rules": fingerprints.get(row["rules"], row["rules"]),
            "holds": [ungradable(row["problem"]).to_json()] if row["problem"] else [],
            "notes": row["doubts"] + row["notes"],
            "blank": [],
        }
        for row in rows
    ]


def _fingerprint_1(assignment: Assignment) -> str:
    key = key_path(assignment.source)
    rules = json.dumps(assignment.cells_and_settings, sort_keys=True, default=str).encode()
    key_text = key.read_bytes() if key.is_file() else b""
    return digest({**assignment.files, "/cells": rules, "/key": key_text})


def _note_bases(gradebook: Gradebook, course: Course, name: str, rows: list[Row]) -> None:
    points, grades = registered_points(gradebook, name), load_grades(gradebook, name)
    work = {}
    with suppress(CannotRun):  # without its files, grading works the digests out later
        assignment = registered(gradebook, course, name)
        for row in rows:
            if any(grade.manual is not None for grade in grades[row["student"]].values()):
                work[row["student"]] = _work_marked(assignment, row)
    students = [row["student"] for row in rows]
    save_bases(gradebook, name, {s: adopt(grades[s], points, work.get(s, {})) for s in students})
    save_grades(gradebook, name, grades)


def _work_marked(assignment: Assignment, row: Row) -> dict[CellKey, str]:
    course, student = assignment.course, row["student"]
    if any(hold["cause"] == "ungradable" for hold in row["holds"]):
        return {}
    folders = (
        course.submitted(student, assignment.name),
        course.autograded(student, assignment.name),
    )
    if all(each.is_dir() for each in folders) and row["work"] != work_digest(course, folders[0]):
        came, graded = (
            max((entry.stat(follow_symlinks=False).st_mtime for _, entry in walk(each)), default=0)
            for each in folders
        )
        if graded > came:  # this gradebook is a backup, from before that grading
            return dict.fromkeys(assignment.points, "lost")
    return work_in_autograded(assignment, student)


def _move_settings(gradebook: Gradebook) -> None:
    """Move the documents that formats 1 and 2 kept in rsq_setting to tables of their own."""
    db = gradebook.db
    stored = {(row.scope, row.name): row.value for row in db.execute(settings.select())}
    grades = {
        row.id: (name, row.student, row.notebook, row.cell)
        for name in db.scalars(select(api.Assignment.name)).all()
        for row in db.execute(rows_of(Grade, name, Grade.id))
    }
    new: dict[Table, dict[tuple[str, ...], Row]] = {}

    def put(home: Table, *key: str, **fields: Any) -> None:
        new.setdefault(home, {}).setdefault(key, {}).update(fields)

    for (scope, name), value in sorted(stored.items()):  # so ticks/ comes after overrides/
        match name.split("/", 1):
            case _ if not value:
                continue
            case ["files"]:
                put(tables.releases, scope, **value)
            case ["trial"]:
                value.pop("harmless", None)
                put(tables.trials, scope, **value)
            case ["opens"]:
                put(tables.openings, scope, time=value)
            case ["timezone"]:
                put(tables.policies, COURSE, timezone=value)
            case ["deadline"]:
                for student in value.pop("waived", ()):
                    put(tables.allowances, scope, student, is_waived=True)
                put(tables.policies, scope, **value)
            case ["receipts"]:
                for student, receipt in value.items():
                    put(tables.receipts, scope, student, **receipt)
            case ["roster"]:
                is_latest = stored.get((COURSE, "latest_roster")) == scope
                put(tables.rosters, scope, **value, serial=int(is_latest))
            case ["columns"]:
                for assignment, (heading, points) in value.items():
                    put(tables.columns, assignment, heading=heading, points=points)
            case ["exported"]:
                for number, (modified, mark, dated) in value.items():
                    fields = {"modified": modified, "mark": "" if dated else mark, "known": [mark]}
                    if mark:
                        put(tables.exported, scope, number, **fields)
            case [assigned] if assigned.startswith("assigned in "):
                lms = assigned.removeprefix("assigned in ")
                for sender, students in value.items():
                    put(tables.assignees, scope, lms, sender, students=students)
            case ["rubric", question]:
                items = [{"alternative": is_plain(item["text"]), **item} for item in value["items"]]
                put(tables.rubrics, scope, question, items=items)
            case ["overrides", student]:
                for test, why in value.items():
                    put(tables.ticks, scope, student, *test.split("/", 1), note=why, comment=why)
            case ["ticks", grade] if grade in grades:
                put(tables.ticks, *grades[grade], **value)
            case ["dropped", _]:
                for grade in value.keys() & grades.keys():
                    put(tables.earlier_marks, *grades[grade], score=value[grade], out_of=0)
    for home, rows in new.items():
        names = home.primary_key.columns.keys()
        values = [dict(zip(names, key, strict=True), fields=each) for key, each in rows.items()]
        db.execute(insert(home), values)
