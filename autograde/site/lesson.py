"""A notebook as a page: its text, its code and the outputs that were saved in it."""

import json
import re
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from rsq_helpers.explorers.explorer import RUN_TO_USE

from ..pages.pictures import joined, picture_address
from ..pages.render import TERMINAL_COLOUR
from ..pages.setting import Setting
from .contents import language_of
from .live.markup import enliven
from .page import HEADINGS, Page
from .prose import highlighted, parsed, prose

STILL = '<p class="note">This is a still picture. Run the lesson to use its controls.</p>'
NOT_SHOWN = '<p class="note">Run the lesson to see this output.</p>'
BY_A_SCRIPT = '<p class="note">If this output does not appear, run the lesson to see it.</p>'
VISIBLE = ["audio", "embed", "hr", "iframe", "img", "object", "svg", "table", "video"]
OVERWRITTEN = re.compile(r"^.*\r(?=[^\r\n])", re.MULTILINE)  # as by a progress bar


def lesson_page(name: str, source: Path, notebook: NotebookNode) -> Page:
    page = Page(name, source)
    cells = _Cells(notebook)
    first = next((cell for cell in notebook.cells if cell.cell_type == "markdown"), None)
    heading, every = None, []
    for number, cell in enumerate(notebook.cells, start=1):
        shown, faults = cells.show(cell)
        heading = shown.find(HEADINGS) if cell is first else heading
        every.append(shown)
        page.faults += [f"in cell {number}, {fault}" for fault in faults]
    for part in enliven(notebook, every):
        page.add(part)
    page.entitle(heading, source.stem)
    return page


class _Cells:
    """Shows the cells of one notebook, which share a language and TeX macros."""

    def __init__(self, notebook: NotebookNode) -> None:
        texts = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
        self._macros = Setting(texts).macros
        self._language = language_of(notebook).replace("python", "ipython3")
        self._faults: list[str] = []

    def show(self, cell: NotebookNode) -> tuple[BeautifulSoup, list[str]]:
        """Returns the cell's HTML, and the ways in which it will not look as it does in Jupyter."""
        self._faults = []
        if "remove-cell" in cell.metadata.get("tags", []):
            return parsed(""), []
        if cell.cell_type == "markdown":
            return self._markdown(cell), self._faults
        return parsed(self._code(cell)), self._faults

    def _markdown(self, cell: NotebookNode) -> BeautifulSoup:
        shown = prose(cell.source, self._macros, self._faults)
        attached = {unquote(name): each for name, each in cell.get("attachments", {}).items()}
        for picture in shown.select("img[src^='attachment:']"):
            bundle = attached.get(unquote(str(picture["src"])).removeprefix("attachment:"), {})
            picture["src"] = picture_address(bundle) or picture["src"]
        return shown

    def _code(self, cell: NotebookNode) -> str:
        tags, folds = cell.metadata.get("tags", []), cell.metadata.get("jupyter", {})
        language = self._language if cell.cell_type == "code" else "text"
        label = cell.metadata.get("mystnb", {}).get("code_prompt_show", "Show the code")
        code = highlighted(cell.source, language) if cell.source.strip() else ""
        outputs = "" if "remove-output" in tags else "".join(self._outputs(cell))
        parts = [
            ("input", "" if "remove-input" in tags else code, folds.get("source_hidden"), label),
            ("output", outputs, folds.get("outputs_hidden"), "Show the output"),
        ]
        shown = ""
        for part, html, is_folded, summary in parts:
            box = f'<div class="cell_{part}">{html}</div>' if html else ""
            if box and (is_folded or {f"hide-{part}", "hide-cell"} & {*tags}):
                box = f'<details class="hide"><summary>{escape(summary)}</summary>{box}</details>'
            shown += box
        kind = "code-cell thumbnail" if "thumbnail" in tags else "code-cell"
        return shown and f'<div class="{kind}">{shown}</div>'

    def _outputs(self, cell: NotebookNode) -> Iterator[str]:
        for stream, outputs in groupby(cell.get("outputs", []), lambda each: each.get("name")):
            if stream:
                yield _printed("".join(output.text for output in outputs), stream == "stderr")
            else:
                yield from map(self._output, outputs)

    def _output(self, output: NotebookNode) -> str:
        """Shows the form that Jupyter prefers, unless that needs Python or a script to draw it."""
        if output.output_type == "error":
            return _printed("\n".join(output.traceback) or f"{output.ename}: {output.evalue}", True)
        data, html = output.data, parsed(output.data.get("text/html", ""))
        if html.text.strip() or html.find(VISIBLE):
            return f'<div class="html">{html}</div>'
        if text := data.get("text/markdown") or data.get("text/latex"):
            return prose(text, self._macros, self._faults).decode()
        if address := picture_address(data):
            return _figure(address, output)
        if html.script:
            self._faults.append("an output is drawn by a script, which may not work on the page")
            return f'<div class="html">{html}</div>{BY_A_SCRIPT}'
        kinds = [kind for kind in data if not kind.startswith("text/")]
        if kinds == ["application/json"]:
            return highlighted(json.dumps(data[kinds[0]], indent=2, ensure_ascii=False), "json")
        if kinds:
            self._faults.append(f"an output cannot be shown without running it ({kinds[0]})")
            return NOT_SHOWN
        return html.decode() if html.find() else _printed(data.get("text/plain", ""))


def _figure(address: str, output: NotebookNode) -> str:
    about: dict[str, Any] = output.metadata.get(address.removeprefix("data:").partition(";")[0], {})
    alt = joined(about.get("alt") or output.data.get("text/plain") or "A figure")
    sizes = "".join(f' {n}="{escape(str(about[n]))}"' for n in ("width", "height") if n in about)
    picture = f'<img src="{address}" alt="{escape(alt)}"{sizes}>'
    return picture + (STILL if alt.endswith(RUN_TO_USE) else "")


def _printed(text: str, is_error: bool = False) -> str:
    text = OVERWRITTEN.sub("", TERMINAL_COLOUR.sub("", text)).rstrip()
    kind = "printed error" if is_error else "printed"
    return text and f'<pre class="{kind}">\n{escape(text)}</pre>'
