"""A notebook's figures as files, with the alt text that myst-nb would drop."""

import io
from base64 import b64decode
from html import escape
from urllib.parse import quote

from nbformat import NotebookNode
from PIL import Image

from rsq_helpers.explorers.explorer import RUN_TO_USE

from ..support.files import Files

THUMBNAIL = (520, 300)
STILL = '<p class="still">This is a still picture. Run the lesson to use its controls.</p>'


def extract_figures(notebook: NotebookNode, stem: str) -> Files:
    """Puts an <img> in place of each PNG among the outputs, and returns their files."""
    files: Files = {}
    for output in _figures(notebook.cells):
        name = f"figures/{stem}-{len(files) + 1}.png"
        files[name] = b64decode(output.data["image/png"])
        given = output.metadata.get("image/png", {})
        alt = given.get("alt") or output.data.get("text/plain", "")
        width, height = Image.open(io.BytesIO(files[name])).size
        shown = int(given.get("width", width))
        picture = (
            f'<img src="{quote(name)}" alt="{escape(alt)}" loading="lazy" '
            f'width="{shown}" height="{round(shown * height / width)}">'
        )
        output.data = {"text/html": picture + (STILL if alt.endswith(RUN_TO_USE) else "")}
    return files


def thumbnail(notebook: NotebookNode, stem: str) -> Files:
    """Of the figure whose cell is tagged "thumbnail", or else of the first, if there is one."""
    tagged = [cell for cell in notebook.cells if "thumbnail" in cell.metadata.get("tags", [])]
    if not (figures := _figures(tagged + notebook.cells)):
        return {}
    picture, small = Image.open(io.BytesIO(b64decode(figures[0].data["image/png"]))), io.BytesIO()
    picture.thumbnail(THUMBNAIL)
    picture.save(small, "webp", quality=85)
    return {f"figures/{stem}.webp": small.getvalue()}


def _figures(cells: list[NotebookNode]) -> list[NotebookNode]:
    outputs = (output for cell in cells for output in cell.get("outputs", []))
    return [output for output in outputs if "image/png" in output.get("data", {})]
