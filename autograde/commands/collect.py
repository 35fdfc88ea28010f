import shlex
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator

from ..lms.archive import open_download
from ..lms.collect import Collected, collect
from ..lms.download import Download, recognise
from ..lms.roster import read_roster, recall_roster
from ..lms.systems.base import Sender
from ..lms.wrong_assignment import require_own_download, require_own_worksheet
from ..model.course import Course
from ..record.assignments import load_assignment
from ..record.gradebook import open_gradebook
from ..support.errors import CannotRun
from ..support.lists import some
from .printing import section, show


def main(arguments: Namespace) -> int:
    course, name, path = Course(arguments.course), arguments.assignment, arguments.download
    assignment = load_assignment(course, name)
    if course.submitted(".", ".").resolve().is_relative_to(path.resolve()):
        raise CannotRun(f"Work in the course's own folders needs no collecting: rsq grade {name}")
    given = arguments.roster and read_roster(arguments.roster, name, arguments.encoding)
    with course.lock(name), open_download(path) as entries, open_gradebook(course) as gradebook:
        roster = given or recall_roster(gradebook, name)
        download = recognise(entries, assignment, roster.people(name) if roster else [])
        if not download.attempts:
            raise CannotRun(
                f"{path} holds no work (found {some(download.strays[:5]) or 'nothing'}). Give "
                "the LMS's download of submissions, or a folder of notebooks named by student."
            )
        require_own_download(assignment, download)
        if given and given.lms is download.lms:
            require_own_worksheet(given, download.attempts)
        collected = collect(gradebook, assignment, download, roster, bool(given), arguments.assign)
    lines = list(_summary(name, download, collected))
    if not roster:
        lines.append("To file students under their usernames, first collect again with --roster.")
    show(lines)
    return 3 if collected.owners.unmatched or collected.refused else 0


def _summary(name: str, download: Download, collected: Collected) -> Iterator[str]:
    def file_of(sender: Sender) -> str:
        return download.attempts[sender][0][0].entry.name

    yield f"{name}: a download from {download.lms.name}."
    for title, students in (
        ("Collected", collected.new),
        ("Already here", collected.unchanged),
        ("Missing", collected.missing),
        ("Drafts, collected though never submitted", collected.drafts),
    ):
        if students:
            yield f"{title} ({len(students)}): {some(sorted(students))}"
    doubts = defaultdict(list)
    for student, doubt in sorted(collected.late_doubts.items()):
        doubts[doubt].append(student)
    yield from section("Lateness unknown", [f"{some(who)}: {why}" for why, who in doubts.items()])
    yield from section("Notes", collected.notes)
    skipped = [f"{file_of(sender)}: {why}" for sender, why in collected.owners.skipped.items()]
    strays = [f"{some(download.strays)}: no student's work"] if download.strays else []
    yield from section("Skipped", skipped + strays)
    unmatched = [
        f"{file_of(sender)} {why}. Add: --assign {shlex.quote(f'{sender.id}=USERNAME')}"
        for sender, why in collected.owners.unmatched.items()
    ]
    yield from section("Needs a person, and was not collected", unmatched + collected.refused)
    yield ""
    if unmatched:
        yield "Collect again with those options, or a newer --roster. No USERNAME skips the file."
    if collected.new or collected.unchanged:
        yield f"Next: rsq grade {name}"
