"""Finding whether some code or prose uses a file."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from .imports import modules_in


def is_named_in(text: str, name: str) -> bool:
    """Say whether the text has the file's name, or imports it as a module or a package."""
    path = PurePosixPath(name)
    module = path.parent.name if path.stem == "__init__" else path.stem
    if re.search(rf"(?<![\w.-]){re.escape(path.name)}(?![\w~])", text):
        return True
    imported = modules_in([text]) if path.suffix == ".py" and module in text else ()
    return any(module in name.split(".") for name in imported)


def files_used(text: str, files: Mapping[str, bytes]) -> set[str]:
    """Return the files that the text names, and those that the modules among them name in turn."""
    used: set[str] = set()
    while found := {name for name in files.keys() - used if is_named_in(text, name)}:
        used |= found
        modules = (files[name] for name in found if name.endswith(".py"))
        text = b"\n".join(modules).decode(errors="ignore")
    return used
