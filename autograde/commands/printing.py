"""Lists for the terminal."""

from collections.abc import Iterable


def section(title: str, items: list[str]) -> list[str]:
    return ["", f"{title}:", *(f"  {item}" for item in items)] if items else []


def show(lines: Iterable[str]) -> None:
    """Students chose some of this text, and a terminal would obey control characters in it."""
    print("\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines))
