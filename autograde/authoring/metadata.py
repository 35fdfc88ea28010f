"""Saying which cell's nbgrader metadata is at fault, and how to fix it."""

from collections.abc import Iterator
from pathlib import Path

from jsonschema import ValidationError
from nbgrader.nbgraderformat import MetadataValidator, SchemaTooNewError, SchemaTooOldError

from ..model.assignment import notebooks_in, read_notebook
from ..model.handout import name_of


def metadata_faults(source: Path) -> list[str]:
    """List the faults in the nbgrader metadata of the notebooks in an assignment's folder."""
    return list(dict.fromkeys(fault for path in notebooks_in(source) for fault in _faults(path)))


def _faults(path: Path) -> Iterator[str]:
    validator, names = MetadataValidator(), set()
    for number, cell in enumerate(read_notebook(path).cells, 1):
        name = name_of(cell)
        where = f"{path.name}, cell {number}{f' ({name})' if name else ''}"
        try:
            validator.validate_cell(cell)
        except SchemaTooOldError:
            command = f'nbgrader update "{path.parent}"'
            yield f"The notebooks have old nbgrader metadata. Back them up, then run: {command}"
            return
        except SchemaTooNewError:
            yield f"{path.name} was written with a newer nbgrader. Upgrade rsq and nbgrader."
            return
        except ValidationError as error:
            said = error.message.partition(": ")[0].splitlines()[0]
            yield f"{where}: {said}. Set its kind, id and points again in the assignment toolbar."
            continue
        flags = cell.metadata.get("nbgrader", {})
        if any(flags.get(flag) for flag in ("grade", "solution", "locked")):
            if name in names:
                yield f"{where} has the id of an earlier cell. Give it one of its own."
            names.add(name)
