"""How late the work was, and what the course's rule made of that."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from ..model.course import Course
from ..pages.wording import counted, duration, number
from ..record.late_policy import Policy, days_begun
from ..record.mark_details import MarkDetails
from ..record.result import Result


def lateness(course: Course, result: Result, details: MarkDetails) -> str:
    """Tell the student how late the work was and what that cost, or nothing if it was on time."""
    due, policy = details.due(result.student), details.policy
    if not (result.seconds_late and result.timestamp and due):
        return ""
    extended = "With your extension, the" if result.student in details.extensions else "The"
    return (
        f"{extended} work was due on {_time(due, policy)}. It was handed in on "
        f"{_time(result.timestamp, policy)}, {duration(result.seconds_late)} late. "
        f"{_rule(course, result, policy)}"
    )


def _rule(course: Course, result: Result, policy: Policy) -> str:
    if result.student in policy.waived:
        return "Your instructor has waived the penalty."
    if result.seconds_late <= policy.grace_seconds:
        return f"Up to {duration(policy.grace_seconds)} costs nothing."
    if not result.penalty and (result.subtotal or result.score is not None):
        return "There is no penalty."
    if policy.per_day:
        days = counted(days_begun(result.seconds_late), "day")
        share = policy.percent_lost(result.seconds_late)
        most = f", up to {number(policy.cap)}%" if policy.cap < 100 else ""
        return (
            f"Each day begun costs {number(policy.per_day)}% of the mark{most}. "
            f"This counts as {days}, so it costs {number(share)}%."
        )
    if course.config.LateSubmissionPlugin.get("penalty_method") == "zero":
        return "In this course, late work gets no marks."
    return "The course has its own rule for late work; your instructor can explain it."


def _time(utc: datetime, policy: Policy) -> str:
    local = utc.replace(tzinfo=UTC).astimezone(ZoneInfo(policy.timezone or "UTC"))
    return f"{local.day} {local:%B %Y} at {local:%H:%M %Z}"
