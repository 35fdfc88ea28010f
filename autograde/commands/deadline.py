from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from nbgrader.api import Gradebook

from ..lms.allowances import Request, grant, read_requests
from ..lms.lateness import apply_times
from ..lms.times import (
    START_OF_DAY,
    as_timestamp,
    show_length,
    show_time,
    typed_length,
    typed_time,
    typed_zone,
)
from ..model.assignment import Assignment
from ..model.course import Course
from ..model.holds import Cause
from ..record.assignments import load_assignment, released_names
from ..record.class_results import Status, class_results
from ..record.due_dates import (
    extensions_in_force,
    load_due_date,
    load_opening_time,
    load_standing_extensions,
    save_due_date,
    save_opening_time,
)
from ..record.gradebook import open_gradebook, require_gradebook
from ..record.late_policy import Policy, load_policy, save_policy
from ..record.penalties import PLUGIN, Penalties
from ..record.receipts import load_receipts
from ..record.register import registered
from ..record.transactions import transaction
from ..support.errors import CannotRun
from ..support.files import TIMESTAMP, write_atomically
from ..support.lists import some
from .held import held_section
from .printing import section, show

FOR_THE_CLASS = ("opens", "grace", "per_day", "cap")
FOR_STUDENTS = ("extend", "handed_in", "waive")
OPTIONS = (*FOR_THE_CLASS, *FOR_STUDENTS, "due", "timezone", "table")


def main(arguments: Namespace) -> int:
    course, name, requests = Course(arguments.course), arguments.assignment, _requests(arguments)
    to_read = not _has_any(arguments, OPTIONS)
    if name is None:
        return _for_the_term(course, requests, arguments, to_read)
    assignment = load_assignment(course, name)
    with course.lock(name), open_gradebook(course, to_read) as gradebook:
        with transaction(gradebook):
            policy = _changed(load_policy(gradebook, name), arguments)
            _set_dates(gradebook, name, policy, arguments)
            save_policy(gradebook, name, policy)
            times = grant(gradebook, course, name, policy.timezone, requests)
            for student, time in times.items():
                path = course.submitted(student, name) / TIMESTAMP
                write_atomically(path, as_timestamp(time).encode())
            apply_times(gradebook, assignment, load_receipts(gradebook, name))
        with transaction(gradebook):
            lines = list(_describe(gradebook, assignment, load_policy(gradebook, name)))
    show(lines)
    return 0


def _has_any(arguments: Namespace, options: tuple[str, ...]) -> bool:
    return any(getattr(arguments, option) is not None for option in options)


def _requests(arguments: Namespace) -> list[Request]:
    if not arguments.student:
        if _has_any(arguments, FOR_STUDENTS):
            raise CannotRun("That option is for single students. Name them with --student.")
        if not arguments.table:
            return []
        requests, unused = read_requests(arguments.table, arguments.encoding)
        if unused:
            show([f"These columns of {arguments.table} are not read: {some(unused)}."])
        return requests
    if _has_any(arguments, (*FOR_THE_CLASS, "table")):
        raise CannotRun(
            "--opens, --grace, --per-day, --cap and --table are for the class. Leave out --student."
        )
    typed = (arguments.handed_in or "", arguments.extend or "", arguments.due or "")
    return [Request(student, *typed, waive=arguments.waive) for student in arguments.student]


def _for_the_term(
    course: Course, requests: list[Request], arguments: Namespace, to_read: bool
) -> int:
    if _has_any(arguments, (*FOR_THE_CLASS, "due", "timezone")):
        raise CannotRun("That option is for one assignment. Name it: rsq deadline ASSIGNMENT")
    require_gradebook(course)
    with open_gradebook(course, to_read) as gradebook, transaction(gradebook):
        grant(gradebook, course, None, "", requests)
        for name in released_names(gradebook) if requests else ():
            with suppress(CannotRun):  # its files have gone, and grading it will store them
                assignment = registered(gradebook, course, name)
                results = class_results(gradebook, assignment, reread_work=False)
                Penalties(gradebook, assignment).store(results)
        standing = sorted(load_standing_extensions(gradebook).items())
    lines = [f"{student}: {show_length(length)}" for student, length in standing]
    show(section("Extensions on every assignment", lines)[1:] or ["No extension lasts the term."])
    return 0


def _set_dates(gradebook: Gradebook, name: str, policy: Policy, arguments: Namespace) -> None:
    if arguments.due and not arguments.student:
        save_due_date(gradebook, name, typed_time(arguments.due, policy.timezone))
    if arguments.opens:
        save_opening_time(gradebook, name, _opening_time(arguments.opens, policy.timezone))
    opens, due = load_opening_time(gradebook, name), load_due_date(gradebook, name)
    if opens and due and opens >= due:
        raise CannotRun(f"{name} would be due before it opens. Change --opens or --due.")
    if policy.per_day and due is None:
        raise CannotRun("A penalty needs a due date. Add --due '2027-01-31 23:59'.")


def _changed(policy: Policy, arguments: Namespace) -> Policy:
    changes: dict[str, Any] = {
        "timezone": arguments.timezone and typed_zone(arguments.timezone),
        "grace_seconds": arguments.grace and typed_length(arguments.grace).total_seconds(),
        "per_day": arguments.per_day and _percent(arguments.per_day),
        "cap": arguments.cap and _percent(arguments.cap),
    }
    return replace(policy, **{k: value for k, value in changes.items() if value not in (None, "")})


def _opening_time(text: str, zone: str) -> datetime | None:
    if text.strip().lower() == "none":
        return None
    return typed_time(text, zone, date_alone=START_OF_DAY)


def _percent(text: str) -> float:
    number = text.strip().removesuffix("%")
    is_clear = number.replace(".", "", 1).isdecimal() and float(number) <= 100
    if not is_clear or (0 < float(number) < 1 and "%" not in text):
        raise CannotRun(f"'{text}' is not a clear percentage up to 100. Write one such as 10%.")
    return float(number)


def _describe(gradebook: Gradebook, assignment: Assignment, policy: Policy) -> Iterator[str]:
    name, zone = assignment.name, policy.timezone
    due, results = load_due_date(gradebook, name), class_results(gradebook, assignment)
    Penalties(gradebook, assignment).store(results)
    if opens := load_opening_time(gradebook, name):
        yield f"{name} opens {show_time(opens, zone)}."
    yield f"{name} is due {show_time(due, zone)}." if due else "No due date is set."
    if policy.per_day:
        grace = timedelta(seconds=policy.grace_seconds)
        yield (
            f"{f'Work over {show_length(grace)} late' if grace else 'Late work'} loses "
            f"{policy.per_day:g}% of its mark for each day begun, at most {policy.cap:g}%."
        )
        if assignment.course.config.AssignLatePenalties.get("plugin_class") != PLUGIN:
            yield f'For nbgrader to agree, set c.AssignLatePenalties.plugin_class = "{PLUGIN}".'
    extensions = sorted(extensions_in_force(gradebook, name).items())
    own_dates = [f"{who}: {show_time(due + length, zone)}" for who, length in extensions if due]
    yield from section("Extensions", own_dates)
    yield from section("Penalty waived", policy.waived)
    late = [
        f"{r.student}: {show_length(timedelta(seconds=r.seconds_late))}, loses {r.penalty:g}"
        for r in results
        if r.seconds_late
    ]
    yield from section("Late", late)
    yield from held_section(r for r in results if r.is_held_for(Cause.LATENESS))
    if any(result.status == Status.NOT_GRADED for result in results):
        yield from ("", f"To bring the marks up to date: rsq grade {name}")
