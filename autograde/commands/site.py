import shlex
from argparse import Namespace
from importlib.util import find_spec

from ..model.course import Course
from ..site.contents import read_contents
from ..site.folder import require_ours
from ..support.errors import CannotRun
from ..support.lists import some
from .printing import section, show

EXTRA = ("furo", "jupyterlite_core", "jupyterlite_pyodide_kernel", "sphinx")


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

    lacking = [f"{name}, in {some(files)}" for name, files in pyodide.lacks(contents).items()]
    left_out = [str(path) for each in contents.folders.values() for path in each.left_out]
    waiting = [f"{n}: {d.show(d.opens)}" for n, d in contents.dates.items() if not d.is_open]
    show(
        [
            f"Wrote the site to {folder}. Lessons: {len(contents.lessons.notebooks)}. "
            f"Released assignments: {some(list(contents.assignments)) or 'none'}.",
            *section("Not open yet, so write the site again at these times", waiting),
            *section("Pyodide lacks these imports, so they will fail in the browser", lacking),
            *section(
                "Not Python, so students must download these to run them", contents.not_python
            ),
            *section("Left out, as unused or private", [some(left_out)] if left_out else []),
            *section("Faults in the pages", faults),
            "",
            "Copy the folder to a web host. To look at it first: python -m http.server "
            f"--bind 127.0.0.1 --directory {shlex.quote(str(folder))}",
        ]
    )
    return 0
