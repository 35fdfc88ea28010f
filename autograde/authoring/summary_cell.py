"""The cell that tells a student what is still to do: `check.summary("sst", "r2")`."""

import re
from collections.abc import Iterable

_KINDS = "number|numbers|choice|order|function|plot|writing"
CHECK = re.compile(rf"^[^#\n]*\bcheck\.(?:{_KINDS})\(\s*(?:name=)?[\"'](\w+)[\"']", re.MULTILINE)
SUMMARY = re.compile(r"^check\.summary\(([\s\w\"',]*)\)", re.MULTILINE)


def checked_names(sources: Iterable[str]) -> list[str]:
    """The questions that these cells check, in order."""
    return list(dict.fromkeys(name for source in sources for name in CHECK.findall(source)))


def summarised_names(source: str) -> list[str]:
    return re.findall(r"[\"'](\w+)[\"']", "".join(SUMMARY.findall(source)))


def with_names(source: str, names: Iterable[str]) -> str:
    """With a bare `check.summary()` filled in."""
    filled = "check.summary(\n" + "".join(f'    "{name}",\n' for name in names) + ")"
    return SUMMARY.sub(lambda call: call[0] if call[1].strip() else filled, source)
