"""When each assignment opens and is due, as `rsq deadline` set it."""

from dataclasses import dataclass
from datetime import UTC, datetime

from ..lms.times import show_time
from ..model.course import Course
from ..record.assignments import released_names
from ..record.due_dates import load_due_date, load_opening_time
from ..record.gradebook import open_gradebook
from ..record.late_policy import load_policy


@dataclass(frozen=True)
class Dates:
    opens: datetime | None = None  # both in UTC
    due: datetime | None = None
    timezone: str = ""

    @property
    def is_open(self) -> bool:
        return self.opens is None or self.opens.replace(tzinfo=UTC) <= datetime.now(UTC)

    def show(self, time: datetime | None) -> str:
        return show_time(time, self.timezone) if time else ""


def read_schedule(course: Course) -> dict[str, Dates]:
    """A course with no gradebook is not given one."""
    if not course.has_gradebook:
        return {}
    with open_gradebook(course, to_read=True) as gradebook:
        return {
            name: Dates(
                load_opening_time(gradebook, name),
                load_due_date(gradebook, name),
                load_policy(gradebook, name).timezone,
            )
            for name in released_names(gradebook)
        }
