"""Loading a course's configuration with nbgrader's own machinery."""

import logging
import sys
import traceback
from contextlib import chdir
from pathlib import Path

from nbgrader.apps import AutogradeApp, GenerateAssignmentApp
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Application, Config

from .errors import CannotRun

CONFIG_FILE = "nbgrader_config.py"


class _App(AutogradeApp, GenerateAssignmentApp):
    """Joins two of nbgrader's apps, since each knows the old names of only its own settings."""

    raise_config_file_errors = True


def load_config(folder: Path) -> Config:
    """Load the configuration as if nbgrader were run in `folder`.

    A folder that the user named is the course, whatever root a global file sets.
    """
    app = _App(log=logging.Logger(__name__, logging.CRITICAL))
    here = folder.resolve()
    with chdir(here):
        try:
            _load(app, here, app.config_file_paths)
            if folder != Path():
                app.update_config(Config(CourseDirectory={"root": str(here)}))
            _load(app, here, [str(here)])
            if (root := Path(CourseDirectory(parent=app).root)) != here:
                _load(app, root, [str(root)])
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            files = [f.filename for f in frames if Path(f.filename).stem == "nbgrader_config"]
            where = files[-1] if files else getattr(error, "filename", None) or "nbgrader's config"
            raise CannotRun(f"Fix {where}, which fails: {error!r}") from error
    return Config(app.config)


def _load(app: _App, course: Path, folders: list[str]) -> None:
    """Load the files in `folders`, letting them import the course's plugins and preprocessors."""
    if str(course) not in sys.path:
        sys.path.insert(0, str(course))
    Application.load_config_file(app, CONFIG_FILE, folders)
