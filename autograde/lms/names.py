"""Comparing people's names, and making folder names from their ids."""

import re
import unicodedata

from pathvalidate import sanitize_filename

LONGEST_ID = 128  # nbgrader's column
LONGEST_NAME = 200  # bytes; most file systems take 255


def squash(name: str) -> str:
    """Reduce a name to the letters and digits that survive in any LMS's file names."""
    return "".join(c for c in unicodedata.normalize("NFKD", name).casefold() if c.isalnum())


def spellings(name: str) -> set[str]:
    """Return the squashed forms of a name, with the family name first or last."""
    words = re.split(r"[\s,]+", name)[:12]
    return {squash("".join(words[i:] + words[:i])) for i in range(len(words))} - {""}


def split_name(name: str) -> tuple[str, str]:
    """Return the first and last names in 'Last, First' or 'First Last'."""
    last, comma, first = name.partition(",")
    if not comma:
        first, _, last = " ".join(name.split()).rpartition(" ")
    return first.strip(), last.strip()


def folder_name(text: str) -> str:
    """Make a student id that is safe in a path, a glob pattern and a shell."""
    kept = (c if unicodedata.category(c)[0] in "LMN" or c in ".@+-" else "_" for c in text)
    name = re.sub(r"_{3,}", "_", "".join(kept)).lstrip("._@+-").rstrip(".")
    name = name.encode()[-LONGEST_ID:].decode(errors="ignore").lstrip(".")
    return name and portable_name(name)


def portable_name(name: str) -> str:
    """Change one part of a path so that Windows allows it: no `C:`, `why?.png` or `aux.py`."""
    short = name.encode()[-LONGEST_NAME:].decode(errors="ignore").rstrip(". ")
    return sanitize_filename(short, "_", platform="universal") or "_"
