"""The pages to read: Sphinx's sources are gathered in one folder, and Sphinx does the rest."""

import copy
import re
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

import nbformat
from jinja2 import Environment, PackageLoader, StrictUndefined
from nbformat import NotebookNode

from ..authoring.packing import students_zip
from ..support.errors import CannotRun
from ..support.files import Files, write_files
from .contents import LESSONS, Contents, as_markdown, is_python
from .figures import extract_figures, thumbnail
from .lite import address_of
from .manual import manual_files
from .tools import run_tool

TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
RESERVED = ("index", "search", "genindex")
_TITLE = re.compile(r"\A(?:(?!```).*\n)*?#+ +(.+)")
_TAGLINE = re.compile(r"\n\s*\*([^*\n]+)\*[ \t]*(?:\n|\Z)")


@dataclass(frozen=True)
class Card:
    """A lesson or an assignment, as the front page shows it."""

    page: str
    tagline: str
    thumbnail: str = ""


def build_pages(contents: Contents, manual: Path | None, work: Path, site: Path) -> list[str]:
    sources = dict(contents.lessons.files)
    extras: Files = {}
    lessons, assignments, buttons = [], [], {}
    for name, notebook in contents.lessons.notebooks.items():
        stem = name.removesuffix(".ipynb")
        if stem in RESERVED:
            raise CannotRun(f"The site needs the name {stem} for itself. Rename {LESSONS}/{name}.")
        page = _for_reading(notebook, stem)
        small = thumbnail(notebook, stem)
        extras |= extract_figures(page, stem) | small
        sources[name] = nbformat.writes(page).encode()
        lessons.append(Card(name, _heading(notebook)[1], *small))
        if is_python(notebook):
            buttons[stem] = address_of(name)
    if lessons:
        extras["lessons.zip"] = students_zip("lessons", contents.lessons.files)

    for name, assignment in contents.assignments.items():
        first, *others = assignment.notebooks.values()
        title, tagline = ("", "") if others else _heading(first)
        runnable = [file for file, notebook in assignment.notebooks.items() if is_python(notebook)]
        addresses = {file: address_of(f"assignments/{name}/{file}") for file in runnable}
        sources[f"assignments/{name}.md"] = _render(
            "assignment.md",
            name=name,
            quoted=shlex.quote(name),
            title=title or as_markdown(name),
            tagline=tagline,
            addresses=addresses,
        )
        extras[f"assignments/{name}.zip"] = students_zip(name, assignment.files)
        assignments.append(Card(f"assignments/{name}.md", tagline))

    sources |= (guides := manual_files(manual) if manual else {})
    chapters = [name for name in guides if name.endswith(".md")]
    sources["index.md"] = _render(
        "index.md",
        welcome=contents.welcome,
        lessons=lessons,
        assignments=assignments,
        chapters=chapters,
    )
    title = contents.welcome.splitlines()[0].removeprefix("# ").replace("\\", "").strip()
    documents = ["index.md", *(card.page for card in lessons + assignments), *chapters]
    settings = {
        "project": title,
        "html_title": title,
        "html_context": {"run_addresses": buttons},
        "include_patterns": [re.sub(r"[*?[]", "?", name) for name in documents],
    }
    lines = [f"from {__package__}.sphinx_settings import *"]
    lines += [f"{name} = {value!r}" for name, value in settings.items()]
    write_files(work, {"conf.py": "\n".join(lines).encode()})
    write_files(work / "source", sources)
    write_files(site, extras)
    options = ["--quiet", "--no-color", "--conf-dir", ".", "--doctree-dir", "doctrees"]
    said = run_tool("Sphinx", [sys.executable, "-m", "sphinx", *options, "source", str(site)], work)
    return [re.sub(r"^.*?source[/\\]", "", line) for line in said.splitlines() if line.strip()]


def _render(template: str, **values: object) -> bytes:
    return TEMPLATES.get_template(template).render(values).encode()


def _heading(notebook: NotebookNode) -> tuple[str, str]:
    """The title, and the line in italics under it, from the first cell of text."""
    text = next((cell.source for cell in notebook.cells if cell.cell_type == "markdown"), "")
    if not (title := _TITLE.match(text)):
        return "", ""
    tagline = _TAGLINE.match(text, title.end())
    return title[1], tagline[1] if tagline else ""


def _for_reading(notebook: NotebookNode, stem: str) -> NotebookNode:
    """With a title, with its pictures where myst-nb looks for them, and with no live widget."""
    notebook = copy.deepcopy(notebook)
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        for name, bundle in cell.pop("attachments", {}).items():
            for kind, data in bundle.items():
                address = f"data:{kind};base64,{''.join(data.split())}"
                cell.source = cell.source.replace(f"attachment:{name}", address)
    if not _heading(notebook)[0]:
        notebook.cells.insert(0, nbformat.v4.new_markdown_cell(f"# {as_markdown(stem)}"))
        notebook.nbformat_minor = 5
    return notebook
