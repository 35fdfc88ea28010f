"""Opening a course's gradebook."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from nbgrader import api, dbutil
from nbgrader.api import Gradebook
from sqlalchemy import (
    URL,
    Connection,
    create_engine,
    inspect,
    make_url,
    text,
)
from sqlalchemy.exc import ArgumentError

from ..model.course import Course
from ..support.errors import CannotRun
from .migrations import bring_up_to_date


def require_gradebook(course: Course) -> None:
    if not course.has_gradebook:
        raise CannotRun(
            "Nothing is released here, so there is no gradebook. Run rsq release first, or name "
            "the course with --course."
        )


@contextmanager
def open_gradebook(course: Course, to_read: bool = False) -> Iterator[Gradebook]:
    """Open the gradebook, and bring it up to this format.

    Even reading writes a little, so with `to_read` a read-only gradebook is opened as a copy.
    """
    with ExitStack() as stack:
        path = course.gradebook_file
        if path and path.exists() and not all(os.access(p, os.W_OK) for p in (path, path.parent)):
            if not to_read:
                raise CannotRun(f"{path} is read-only for you. Ask its owner, or work in a copy.")
            folder = stack.enter_context(TemporaryDirectory(prefix="rsq-"))
            path = Path(shutil.copyfile(path, Path(folder, path.name)))
        url = _checked_url(course, path)
        gradebook = stack.enter_context(Gradebook(url, course.layout.course_id))
        bring_up_to_date(gradebook, course)
        if path:
            course.share_with_group(path)
        yield gradebook


def _checked_url(course: Course, path: Path | None) -> URL:
    """Return the gradebook's address, once it is known that nbgrader can safely open it.

    nbgrader would add its newer tables to an old gradebook, which then could not be upgraded.
    """
    try:
        if path:  # it waits for other writers
            url = URL.create("sqlite", database=str(path), query={"timeout": "60"})
        else:
            url = make_url(course.layout.db_url)
        engine = create_engine(url)
    except ImportError as error:
        raise CannotRun(
            f"The gradebook's db_url needs the database driver {error.name}. "
            "Install it in the environment that runs rsq."
        ) from None
    except (ArgumentError, ValueError):  # their messages would show any password
        raise CannotRun(
            "c.CourseDirectory.db_url names no kind of database that SQLAlchemy knows. "
            "Write one such as sqlite:///gradebook.db or postgresql://HOST/NAME."
        ) from None
    try:
        with engine.begin() as database:
            if inspect(database).get_table_names():
                _require_columns(database)
            else:
                _stamp(database)
    finally:
        engine.dispose()
    return url


def _stamp(database: Connection) -> None:
    """Note a new gradebook's version. nbgrader's own way needs `alembic` to be on the PATH."""
    database.execute(text("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL)"))
    database.execute(text("INSERT INTO alembic_version VALUES (:v)"), {"v": _newest_version()})


def _newest_version() -> str | None:
    from alembic.script import ScriptDirectory  # slow to import, and seldom needed

    return ScriptDirectory(dbutil.ALEMBIC_DIR).get_current_head()


def _require_columns(database: Connection) -> None:
    tables, inspector = api.Base.metadata.tables, inspect(database)
    missing = [
        wanted
        for (_, name), found in inspector.get_multi_columns(filter_names=list(tables)).items()
        for wanted in tables[name].columns
        if wanted.name not in {each["name"] for each in found}
    ]
    if not missing:
        return
    version = text("SELECT version_num FROM alembic_version")
    is_known = inspector.has_table("alembic_version")
    if not is_known or database.scalar(version) != _newest_version():
        raise CannotRun(
            "The gradebook is from an older nbgrader. Back it up, then run: nbgrader db upgrade"
        )
    for each in missing:  # that upgrade forgets the columns that nbgrader added before it began
        kind = each.type.compile(database.dialect)
        database.execute(text(f"ALTER TABLE {each.table.name} ADD COLUMN {each.name} {kind}"))
