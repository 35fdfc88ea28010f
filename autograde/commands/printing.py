"""Lists for the terminal."""

from collections.abc import Iterable


def section(title: str, items: list[str]) -> list[str]:
    return ["", f"{title}:", *(f"  {item}" for item in items)] if items else []


def show(lines: Iterable[str]) -> None:
    """Print the lines without control characters, which a student could use on the terminal."""
    print("\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines))
