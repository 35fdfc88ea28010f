"""What a notebook's text can refer to: macros from its other cells, and the pictures beside it."""

import filecmp
import re
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from ..model.assignment import Assignment
from ..model.handout import Cell, Handout
from ..support.files import Files, walk
from ..support.limits import MB
from .formulas import formulas
from .macros import Macro, take_definitions

LONGEST_MARKDOWN = 20_000  # characters; longer text is shown as it was typed
LARGEST_PICTURE = 20 * MB
LARGEST_PAGE = 200 * MB  # if every picture that the notebook names were the same one
KINDS = {
    ".png": "png",
    ".jpg": "jpeg",
    ".jpeg": "jpeg",
    ".gif": "gif",
    ".webp": "webp",
    ".bmp": "bmp",
    ".svg": "svg+xml",
}
PICTURE_NAMED = re.compile(r"!\[|<img", re.IGNORECASE)
DEFINES = re.compile(r"\\(\w+command|def|let|DeclareMathOperator)\b")


@dataclass(frozen=True, eq=False)
class Setting:
    texts: Sequence[str] = ()  # the notebook's Markdown
    folders: Sequence[Path] = ()  # in the order searched
    handed_out: Files = field(default_factory=dict)  # the instructor's, in a student's setting
    withheld: Mapping[str, Path] = field(default_factory=dict)  # files that the release left out

    @classmethod
    def of(
        cls,
        assignment: Assignment,
        handout: Handout,
        student: str | None = None,
        cells: Iterable[Cell] = (),
    ) -> "Setting":
        """Return the setting of the released handout, or of one student's graded copy."""
        course, name = assignment.course, assignment.name
        texts = [slot.released for slot in handout.slots if slot.cell["cell_type"] == "markdown"]
        texts += [
            cell["source"]
            for cell in cells
            if cell["cell_type"] == "markdown"
            and not ((slot := handout.slot_of(cell)) and slot.is_locked)
        ]
        if student is None:
            return cls(texts, [course.release(name)])
        # Grading adds what the student's code saved, and also the instructor's unreleased files.
        folders = [
            course.submitted(student, name),
            course.release(name),
            course.autograded(student, name),
        ]
        withheld = {stray: assignment.source / stray for stray in assignment.strays}
        return cls(texts, folders, assignment.files, withheld)

    @classmethod
    def of_solutions(cls, assignment: Assignment, handout: Handout) -> "Setting":
        """Return the setting of the model answers, whose pictures are not released."""
        return replace(cls.of(assignment, handout), folders=[assignment.source])

    @cached_property
    def macros(self) -> dict[str, Macro]:
        return {name: macro for text in self.texts for name, macro in macros_in(text).items()}

    def picture(self, name: str) -> str | None:
        """Return a picture as a data URL. An LMS may drop its folder, and Windows ignores case."""
        wanted = PurePosixPath(name.replace("\\", "/").casefold())
        path = self._pictures.get(str(wanted)) or self._namesake(wanted.name)
        if path is None or path.stat().st_size > self._largest_picture:
            return None
        content = b64encode(path.read_bytes()).decode()
        return f"data:image/{KINDS[path.suffix.lower()]};base64,{content}"

    def _namesake(self, name: str) -> Path | None:
        """Find a picture by its bare name. The instructor's never stands in for a student's."""
        paths = (path for at, path in self._pictures.items() if PurePosixPath(at).name == name)
        small = (path for path in paths if path.stat().st_size <= self._largest_picture)
        return next((p for p in small if p.read_bytes() not in self.handed_out.values()), None)

    @cached_property
    def _largest_picture(self) -> float:
        named = sum(len(PICTURE_NAMED.findall(text)) for text in self.texts)
        return min(LARGEST_PICTURE, LARGEST_PAGE / max(named, 1))

    @cached_property
    def _pictures(self) -> dict[str, Path]:
        """Return the pictures by path, following no link, as a student's could lead anywhere."""
        found = [
            (name.casefold(), Path(entry))
            for folder in self.folders
            if folder.is_dir() and not folder.is_symlink()
            for name, entry in walk(folder, [".*"])
            if entry.is_file(follow_symlinks=False) and Path(name).suffix.lower() in KINDS
            if folder != self.folders[-1] or not self._is_the_instructors(name, Path(entry))
        ]
        return dict(reversed(found))

    def _is_the_instructors(self, name: str, graded: Path) -> bool:
        """Stock nbgrader copies even withheld files, but a student's code may save that name."""
        if (withheld := self.withheld.get(name)) and withheld.is_file():
            return filecmp.cmp(graded, withheld, shallow=False)
        return name in self.handed_out


def macros_in(text: str) -> dict[str, Macro]:
    found = formulas(text[:LONGEST_MARKDOWN]) if DEFINES.search(text) else ()
    return {name: macro for each in found for name, macro in take_definitions(each.tex)[1].items()}
