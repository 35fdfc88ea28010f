from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from nbgrader.api import Gradebook

from ..lms.lateness import apply_times
from ..lms.owners import Spelling
from ..lms.roster import recall_roster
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
from ..record.assignments import load_assignment
from ..record.due_dates import (
    load_due_date,
    load_extensions,
    load_opening_time,
    save_due_date,
    save_extensions,
    save_opening_time,
)
from ..record.gradebook import open_gradebook
from ..record.penalties import PLUGIN, Penalties, Policy, load_policy, save_policy
from ..record.receipts import load_receipts
from ..record.results import Status, class_results
from ..record.students import enrolments
from ..support.errors import CannotRun
from ..support.files import TIMESTAMP, write_atomically
from .held import held_section
from .printing import section, show

FOR_THE_CLASS = ("opens", "grace", "per_day", "cap")
OPTIONS = (*FOR_THE_CLASS, "due", "timezone", "extend", "handed_in", "waive")


def main(arguments: Namespace) -> int:
    course, name = Course(arguments.course), arguments.assignment
    assignment = load_assignment(course, name)
    is_change = any(getattr(arguments, option) is not None for option in OPTIONS)
    with course.lock(name), open_gradebook(course, to_read=not is_change) as gradebook:
        policy = _changed(load_policy(gradebook, name), arguments)
        if arguments.student:
            policy = _for_student(gradebook, assignment, policy, arguments)
        elif arguments.extend or arguments.handed_in or arguments.waive is not None:
            raise CannotRun("That option is for one student. Name them with --student.")
        elif arguments.due:
            save_due_date(gradebook, name, typed_time(arguments.due, policy.timezone))
        if arguments.opens:
            save_opening_time(gradebook, name, _opening_time(arguments.opens, policy.timezone))
        opens, due = load_opening_time(gradebook, name), load_due_date(gradebook, name)
        if opens and due and opens >= due:
            raise CannotRun(f"{name} would be due before it opens. Change --opens or --due.")
        if policy.per_day and due is None:
            raise CannotRun("A penalty needs a due date. Add --due '2027-01-31 23:59'.")
        save_policy(gradebook, name, policy)
        apply_times(gradebook, assignment, load_receipts(gradebook, name))
        gradebook.db.commit()
        show(_describe(gradebook, assignment, policy))
        gradebook.db.commit()
    return 0


def _changed(policy: Policy, arguments: Namespace) -> Policy:
    changes: dict[str, Any] = {
        "timezone": arguments.timezone and typed_zone(arguments.timezone),
        "grace_seconds": arguments.grace and typed_length(arguments.grace).total_seconds(),
        "per_day": arguments.per_day and _percent(arguments.per_day),
        "cap": arguments.cap and _percent(arguments.cap),
    }
    if arguments.student and any(getattr(arguments, option) for option in FOR_THE_CLASS):
        raise CannotRun(
            "--opens, --grace, --per-day and --cap are for the class. Leave out --student."
        )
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


def _for_student(
    gradebook: Gradebook, assignment: Assignment, policy: Policy, arguments: Namespace
) -> Policy:
    course, name = assignment.course, assignment.name
    known = [*course.students_who_submitted(name), *(row.id for row in enrolments(gradebook))]
    student = Spelling(known).known(arguments.student)
    folder, due = course.submitted(student, name), load_due_date(gradebook, name)
    if student not in known:
        advice = "Check the id" if recall_roster(gradebook, name) else "Collect with --roster first"
        raise CannotRun(
            f"There is no student '{student}'. {advice}, or use nbgrader db student add."
        )
    if arguments.due or arguments.extend:
        if due is None:
            raise CannotRun(f"Set the class's due date first: rsq deadline {name} --due TIME")
        if arguments.extend:
            extension = typed_length(arguments.extend)
        elif (extension := typed_time(arguments.due, policy.timezone) - due) < timedelta():
            raise CannotRun("That is before the class's due date. Give a later one.")
        save_extensions(gradebook, name, {student: extension})
    if arguments.handed_in:
        if not folder.is_dir():
            raise CannotRun(f"{student} has handed nothing in. Collect the work first.")
        time = typed_time(arguments.handed_in, policy.timezone)
        write_atomically(folder / TIMESTAMP, as_timestamp(time).encode())
    if arguments.waive is None:
        return policy
    others = [each for each in policy.waived if each != student]
    return replace(policy, waived=[*others, student] if arguments.waive else others)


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
    extensions = sorted(load_extensions(gradebook, name).items())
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
