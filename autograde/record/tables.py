"""The tables that rsq adds to nbgrader's gradebook. Marks themselves are only in nbgrader's."""

from typing import Any

from nbgrader.api import Gradebook
from sqlalchemy import JSON, Column, MetaData, String, Table, Text, delete, insert, select

from ..errors import CannotRun

FORMAT = 1
OVERRIDES = "overrides/"  # and a student: the setting with the reasons for their overridden tests

metadata = MetaData()

# What grading last found, for each submission.
gradings = Table(
    "rsq_grading",
    metadata,
    Column("assignment", String(128), primary_key=True),
    Column("student", String(128), primary_key=True),
    Column("work", String(64), nullable=False),  # digest of the files handed in
    Column("rules", String(64), nullable=False),  # the assignment's fingerprint; empty mid-write
    Column("problem", Text),  # why it needs a person
    Column("notes", JSON, nullable=False),  # what was repaired
    Column("doubts", JSON, nullable=False),  # why a mark may be unfair
    Column("id_used", String(128)),  # that the student's own numbers came from
)

# Small documents, such as a roster or a rubric. The scope is an assignment, or "" for the course.
settings = Table(
    "rsq_setting",
    metadata,
    Column("scope", String(128), primary_key=True),
    Column("name", String(255), primary_key=True),
    Column("value", JSON, nullable=False),
)


def prepare(gradebook: Gradebook) -> None:
    metadata.create_all(gradebook.engine)
    stored = get_setting(gradebook, "", "format")
    if stored is None:
        set_setting(gradebook, "", "format", FORMAT)
    elif stored > FORMAT:
        raise CannotRun("A newer rsq wrote this gradebook. Upgrade rsq to open it.")
    gradebook.db.commit()


def get_setting(gradebook: Gradebook, scope: str, name: str) -> Any:
    return gradebook.db.scalar(select(settings.c.value).filter_by(scope=scope, name=name))


def set_setting(gradebook: Gradebook, scope: str, name: str, value: Any) -> None:
    """The caller commits."""
    gradebook.db.execute(delete(settings).filter_by(scope=scope, name=name))
    gradebook.db.execute(insert(settings).values(scope=scope, name=name, value=value))
