"""The tables that rsq adds to nbgrader's gradebook. Marks themselves are only in nbgrader's."""

from nbgrader.api import Gradebook
from sqlalchemy import JSON, Column, DateTime, MetaData, String, Table

COURSE = ""  # in place of an assignment, for what holds in all of them

metadata = MetaData()

# What grading last found, for each submission.
gradings = Table(
    "rsq_grading",
    metadata,
    Column("assignment", String(128), primary_key=True),
    Column("student", String(128), primary_key=True),
    Column("work", String(64), nullable=False),  # digest of the files handed in
    Column("content", String(64), nullable=False),  # the same, without the time of hand-in
    Column("rules", String(64), nullable=False),  # the assignment's fingerprint; empty mid-write
    Column("holds", JSON, nullable=False),
    Column("notes", JSON, nullable=False),
    Column("blank", JSON, nullable=False),  # the tests that were not attempted
    Column("id_used", String(128)),  # the id that the student's own numbers came from
    Column("id_chosen", String(128)),  # the id that a person chose in place of that one
    Column("id_evidence", JSON(none_as_null=True)),
    Column("bases", JSON, nullable=False),  # a basis.Basis for each question
)

# How a person settled a hold. It stands while the submission's content is the same.
decisions = Table(
    "rsq_decision",
    metadata,
    Column("assignment", String(128), primary_key=True),
    Column("student", String(128), primary_key=True),
    Column("key", String(64), primary_key=True),
    Column("content", String(64), nullable=False),
    Column("hold", JSON, nullable=False),
    Column("action", String(32), nullable=False),
    Column("made_by", String(128), nullable=False),
    Column("made_at", DateTime, nullable=False),  # in UTC
)

# Its one row has the format's version, where every release of rsq looks for it.
settings = Table(
    "rsq_setting",
    metadata,
    Column("scope", String(128), primary_key=True),
    Column("name", String(255), primary_key=True),
    Column("value", JSON, nullable=False),
)


def _of_dataclasses(name: str, *keys: str) -> Table:
    """Make a table for a `Store`, whose key starts with the assignment."""
    key = (Column(each, String(255), primary_key=True) for each in ("assignment", *keys))
    return Table(f"rsq_{name}", metadata, *key, Column("fields", JSON, nullable=False))


releases = _of_dataclasses("release")  # register.Release
trials = _of_dataclasses("trial")  # trials.Trial
openings = _of_dataclasses("opening")  # due_dates.Opening
policies = _of_dataclasses("policy")  # late_policy.Policy
allowances = _of_dataclasses("allowance", "student")  # due_dates.Allowance
receipts = _of_dataclasses("receipt", "student")  # receipts.Receipt
rosters = _of_dataclasses("roster")  # lms_files.StoredRoster
columns = _of_dataclasses("column")  # lms_files.ChosenColumn
assignees = _of_dataclasses("assignee", "lms", "sender")  # lms_files.Assignees
exported = _of_dataclasses("exported", "participant")  # lms_files.Exported
rubrics = _of_dataclasses("rubric", "question")  # rubrics.StoredRubric
ticks = _of_dataclasses("ticks", "student", "notebook", "cell")  # hand_marks.Ticks
earlier_marks = _of_dataclasses("earlier_mark", "student", "notebook", "cell")  # basis.EarlierMark
settlements = _of_dataclasses("settlement", "student", "hold")  # settlements.StoredSettlement
links = _of_dataclasses("link", "marker")  # links.Link
handed_out = _of_dataclasses("handed_out", "digest")  # handed_out.HandedOut


def tables_by_student(gradebook: Gradebook) -> list[Table]:
    """List the tables whose rows follow a renamed student, and go with a forgotten one."""
    found = MetaData()
    found.reflect(gradebook.db.connection(), only=lambda name, _: name.startswith("rsq_"))
    return [table for table in found.sorted_tables if "student" in table.c]
