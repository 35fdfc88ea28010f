"""What else an instructor should know about a pair. None of it makes a pair or adds strength."""

from collections.abc import Iterator

from rsq_helpers.personal import normalise_id

from ..judge.ids import Claim
from ..model.holds import Cause, Hold, name_id
from ..record.class_results import Result
from .reading import Work


def context(one: Work, other: Work, results: dict[str, Result]) -> Iterator[str]:
    same = sorted({one.notebooks[each] for each in one.notebooks.keys() & other.notebooks.keys()})
    if same and one.notebooks.keys() == other.notebooks.keys():
        yield "The files are identical throughout, byte for byte."
    elif one.texts == other.texts:
        yield "All that they wrote is identical throughout, letter for letter."
    elif same:
        yield f"Their copies of {' and '.join(same)} are identical throughout, byte for byte."
    for work, classmate in ((one, other), (other, one)):
        if (result := results.get(work.student)) and (theirs := results.get(classmate.student)):
            for hold in result.holds:
                if _is_about(hold, theirs):
                    yield f"{work.student} is held over the id. {hold.reason}"
            for made in result.decisions:
                if _is_about(made.hold, theirs):
                    yield f"{work.student} was held over the id. {made}"


def _is_about(hold: Hold, classmate: Result) -> bool:
    """Say whether the hold names an id that the classmate has or used."""
    names = Claim("", classmate.other_names).names
    ids = {normalise_id(classmate.student), classmate.id_used, *names}
    return hold.cause == Cause.ID and any(name_id(each) in hold.reason for each in ids if each)
