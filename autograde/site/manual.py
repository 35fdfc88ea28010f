"""A folder of Markdown pages, written to be read on GitHub, as part of the site."""

import re
from pathlib import Path

from ..support.errors import CannotRun
from ..support.files import Files
from .contents import LESSONS, read_text

PICTURES = (".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")
_LINK = re.compile(r"(!?)\[([^\[\]]*)\]\(([^()\s:]+)\)")


def manual_files(folder: Path) -> Files:
    """The pages and the pictures that they show, in the order in which the README names them."""
    readme = folder.resolve().parent / "README.md"
    # Its table of pages comes last, after any links on the way.
    named = read_text(readme) if readme.is_file() else ""
    pages = sorted(folder.glob("*.md"), key=lambda p: (named.rfind(f"/{p.name})") % 10**9, p.name))
    if not pages:
        raise CannotRun(f"{folder} has no Markdown pages. Name another folder, or omit --manual.")
    files: Files = {}

    def relink(link: re.Match[str]) -> str:
        mark, words, target = link.groups()
        if target.startswith(f"../{LESSONS}/"):
            return f"{mark}[{words}](../{target.removeprefix(f'../{LESSONS}/')})"
        if not (folder / target).resolve().is_relative_to(folder.resolve()):
            return words  # a file of the repository, which the site does not hold
        if target.lower().endswith(PICTURES) and (folder / target).is_file():
            files[f"manual/{target}"] = (folder / target).read_bytes()
        return link[0]

    for page in pages:
        files[f"manual/{page.name}"] = _LINK.sub(relink, read_text(page)).encode()
    return files
