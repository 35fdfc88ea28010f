import asyncio
import os
import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import closing, suppress

from ..model.course import Course
from ..record.assignments import load_assignment
from ..record.class_results import Status
from ..record.gradebook import open_gradebook
from ..review.address import PublicAddress
from ..review.marking_session import MarkingSession
from ..review.web import serve
from ..support.errors import CannotRun
from .held import held_section
from .printing import show

NEXT_COMMAND = ((Status.NOT_GRADED, "grade"), (Status.AWAITING_HAND_MARKS, "review"))


def main(arguments: Namespace) -> int:
    course, name = Course(arguments.course), arguments.assignment
    public = None if arguments.url is None else PublicAddress.of(arguments.url)
    assignment = load_assignment(course, name)
    with open_gradebook(course) as gradebook:
        session = MarkingSession(gradebook, assignment, arguments.course, not arguments.no_sandbox)
        book = session.book
        if not any(book.rows(question) for question in book.questions.values()):
            raise CannotRun(f"Nothing of {name} has been graded yet. Run: rsq grade {name}")
        with closing(session), suppress(KeyboardInterrupt):
            asyncio.run(_serve_until_stopped(session, arguments.port, public))
        results = book.results(reread_work=False)
    statuses = {result.status for result in results}
    command = next((each for status, each in NEXT_COMMAND if status in statuses), "feedback")
    next_step = f"rsq {command} {name}"
    show(
        ["", f"Stopped. Your marks are in the gradebook. Next: {next_step}", *held_section(results)]
    )
    return 0


async def _serve_until_stopped(
    session: MarkingSession, port: int, public: PublicAddress | None
) -> None:
    server, address, invitation, published = serve(session, port, public)
    try:
        print(f"Mark {session.book.assignment.name} at {address}", flush=True)
        if published:
            print(f"Through the proxy, your own address is {published}")
            print("Keep both to yourself. Give each marker a link with: rsq markers --invite NAME")
        print("Each mark is saved as you give it. Press Ctrl-C here to stop.", flush=True)
        if _is_at_a_desktop():
            threading.Thread(target=webbrowser.open, args=[invitation], daemon=True).start()
        for question in session.book.by_hand:  # read the notebooks while the browser starts
            session.queue(question.id)
        await asyncio.Event().wait()
    finally:
        server.stop()
        await server.close_all_connections()


def _is_at_a_desktop() -> bool:
    """Say whether to open a browser. With no display, Python would start one in this terminal."""
    has_display = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return sys.stdin.isatty() and sys.stdout.isatty() and (has_display or sys.platform != "linux")
