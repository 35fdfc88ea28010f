from argparse import Namespace
from collections import Counter

from nbgrader.api import Gradebook

from ..lms.listed import sections
from ..lms.roster import Roster, read_roster, remember_roster
from ..model.course import Course
from ..pages.wording import counted
from ..record.gradebook import open_gradebook, require_gradebook
from ..record.links import issue_link, load_link, load_links, withdraw_link
from ..record.tables import COURSE
from ..record.transactions import transaction
from ..record.who_marked import RSQ
from ..review.access import LONGEST_NAME
from ..review.address import PublicAddress
from ..review.rubric import one_line
from ..support.errors import CannotRun
from .printing import section, show


def main(arguments: Namespace) -> int:
    course = Course(arguments.course)
    require_gradebook(course)
    if arguments.invite is None and (arguments.section or arguments.url):
        raise CannotRun("--section and --url are for a new link. Add --invite NAME.")
    roster = arguments.roster and read_roster(arguments.roster, COURSE, arguments.encoding)
    only_lists = arguments.invite is None and arguments.withdraw is None and not roster
    with open_gradebook(course, to_read=only_lists) as gradebook, transaction(gradebook):
        if roster:
            _take_sections(gradebook, roster)
        if arguments.invite is not None:
            lines = _invite(gradebook, one_line(arguments.invite), arguments.section, arguments.url)
        elif arguments.withdraw is not None:
            lines = _withdraw(gradebook, one_line(arguments.withdraw))
        else:
            lines = _listing(gradebook)
    show(lines)
    return 0


def _take_sections(gradebook: Gradebook, roster: Roster) -> None:
    if not any(roster.section_in(row) for _, row in roster.rows):
        raise CannotRun(f"{roster.file} gives nobody a section. Add a column headed Section.")
    remember_roster(gradebook, roster)


def _invite(gradebook: Gradebook, name: str, wanted: list[str], url: str | None) -> list[str]:
    if not 0 < len(name) <= LONGEST_NAME or name == RSQ:
        raise CannotRun(f"Give the marker a name of 1 to {LONGEST_NAME} letters, other than {RSQ}.")
    if url is None:
        raise CannotRun("Add --url, with the address that you give to rsq review --url.")
    address, sizes = PublicAddress.of(url), Counter(sections(gradebook).values())
    chosen = sorted({_section_named(each, sorted(sizes)) for each in wanted})
    earlier = load_link(gradebook, name)
    link = address.link(issue_link(gradebook, name, chosen))
    return [
        f"{name} can mark {_reach(chosen, sizes)} at {link}",
        "Send it to them alone: it is their password, and rsq cannot show it again.",
        *(["Their earlier link no longer works."] if earlier else []),
    ]


def _section_named(name: str, known: list[str]) -> str:
    if not known:
        raise CannotRun(
            "No roster has given the students sections. Add --roster FILE, with a column "
            "headed Section."
        )
    alike = [each for each in known if one_line(each).casefold() == one_line(name).casefold()]
    if name not in known and len(alike) != 1:
        listed = ", ".join(map(repr, known))
        raise CannotRun(f"The roster has no section {name!r}. It has {listed}.")
    return name if name in known else alike[0]


def _withdraw(gradebook: Gradebook, name: str) -> list[str]:
    if not (link := load_link(gradebook, name)):
        raise CannotRun(f"Nobody called {name!r} has a link. To see who has, run: rsq markers")
    withdraw_link(gradebook, name)
    return [f"The link of {link.name} no longer works. The marks that they gave stay."]


def _listing(gradebook: Gradebook) -> list[str]:
    sizes = Counter(sections(gradebook).values())
    links = [f"{link.name}: {_reach(link.sections, sizes)}" for link in load_links(gradebook)]
    known = [f"{name}: {counted(size, 'student')}" for name, size in sorted(sizes.items())]
    return [
        f"{counted(len(links), 'link')}. Make one with: rsq markers --invite NAME --url URL",
        *section("Markers", links),
        *section("Sections", known),
    ]


def _reach(chosen: list[str], sizes: Counter[str]) -> str:
    students = counted(sum(sizes[each] for each in chosen), "student")
    return f"{' and '.join(chosen)} ({students})" if chosen else "the whole class"
