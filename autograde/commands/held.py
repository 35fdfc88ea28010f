"""How every command tells of held work."""

from collections import defaultdict
from collections.abc import Iterable

from ..record.result import Result
from ..support.lists import some
from .printing import section

MOST_APART = 3


def held_section(results: Iterable[Result], assignment: str = "") -> list[str]:
    """List the holds for the terminal. Many students who are held for one reason share a line."""
    students = defaultdict(list)
    for result in results:
        for hold in result.holds:
            students[str(hold)].append(result.student)
    lines = [
        f"{names}: {words}"
        for words, who in students.items()
        for names in (who if len(who) <= MOST_APART else [some(who)])
    ]
    where = f" in {assignment}" if assignment else ""
    return section(f"Needs a person{where}, and has no final mark", lines)


def exit_status(results: Iterable[Result]) -> int:
    return 3 if any(result.holds for result in results) else 0
