import shlex
from argparse import Namespace
from importlib.util import find_spec

from ..model.course import Course
from ..site.contents import is_python, read_contents
from ..site.folder import require_ours
from ..support.errors import CannotRun
from ..support.lists import some
from .printing import section, show

EXTRA = ("furo", "jupyterlite_core", "jupyterlite_pyodide_kernel", "myst_nb")


def main(arguments: Namespace) -> int:
    if not all(map(find_spec, EXTRA)):
        raise CannotRun("rsq site needs more tools. In rsq's folder, run: pip install '.[site]'")
    from ..site.build import build_site
    from ..site.pyodide import from_folder, makers_release

    course, folder = Course(arguments.course), arguments.folder
    require_ours(folder, course)
    contents = read_contents(course)
    pyodide = from_folder(arguments.pyodide) if arguments.pyodide else makers_release()
    faults = build_site(contents, pyodide, arguments.manual, folder)

    folders = contents.folders.items()
    lacking = [f"{name}, in {some(files)}" for name, files in pyodide.lacks(contents).items()]
    others = [p + n for p, f in folders for n, book in f.notebooks.items() if not is_python(book)]
    left_out = [str(path) for _, published in folders for path in published.left_out]
    show(
        [
            f"Wrote the site to {folder}. Lessons: {len(contents.lessons.notebooks)}. "
            f"Released assignments: {some(list(contents.assignments)) or 'none'}.",
            *section("Pyodide lacks these imports, so they will fail in the browser", lacking),
            *section("Not Python, so students must download these to run them", others),
            *section("Left out, as unused or private", [some(left_out)] if left_out else []),
            *section("Faults in the pages", faults),
            "",
            "Copy the folder to a web host. To look at it first: python -m http.server "
            f"--bind 127.0.0.1 --directory {shlex.quote(str(folder))}",
        ]
    )
    return 0
