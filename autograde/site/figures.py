"""The pictures that a notebook holds inside itself, as files that load when they are needed."""

import io
import mimetypes
from base64 import b64decode
from contextlib import suppress
from urllib.parse import quote

from bs4 import Tag
from PIL import Image

from ..pages.pictures import EMBEDDED
from ..support.files import Files
from .page import Page

THUMBNAIL = (520, 300)


def extract_figures(page: Page) -> Files:
    files: Files = {}
    for tag in page.body("img"):
        with suppress(OSError, ValueError):  # an SVG or a damaged picture stays in the page
            content, picture = _embedded(tag)
            suffix = mimetypes.guess_extension(Image.MIME[str(picture.format)]) or ""
            name = f"figures/{page.name}-{len(files) + 1}{suffix}"
            files[name] = content
            tag["src"], tag["loading"] = quote(name), "lazy"
            if (
                not tag.has_attr("height")
                and (width := str(tag.get("width") or picture.width)).isdigit()
            ):
                tag["width"] = width
                tag["height"] = str(round(int(width) * picture.height / picture.width))
    return files


def thumbnail(page: Page) -> Files:
    """Shrinks the figure whose cell is tagged "thumbnail", or else the first, if there is one."""
    for tag in [*page.body.select(".thumbnail img"), *page.body.select(".cell_output > img")]:
        with suppress(OSError, ValueError):
            picture, small = _embedded(tag)[1], io.BytesIO()
            picture.thumbnail(THUMBNAIL)
            picture.save(small, "webp", quality=85)
            return {f"figures/{page.name}.webp": small.getvalue()}
    return {}


def _embedded(tag: Tag) -> tuple[bytes, Image.Image]:
    address = "".join(str(tag.get("src", "")).split())
    content = b64decode(found[2]) if (found := EMBEDDED.match(address)) else b""
    return content, Image.open(io.BytesIO(content))
