"""Dates, time zones and lengths of time, as LMSs write them and people type them."""

import difflib
import re
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import combinations
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

from ..support.errors import CannotRun

SECONDS_IN = {"w": 604_800, "d": 86_400, "h": 3_600, "m": 60}
LENGTH = re.compile(r"(\d{1,4}(?:\.\d+)?) *(w|weeks?|d|days?|h|hours?|m|mins?|minutes?)(?![a-z]) *")
YEARS = range(1990, 2200)  # any other is of another calendar
MOST_WORDS = 20
START_OF_DAY, END_OF_DAY = (0, 0, 0), (23, 59, 59)
YEAR, CLOCK = r"(?<!\d)\d{4}(?!\d)", r"\d[:.]\d\d"


@lru_cache(maxsize=8192)
def read_time(text: str, date_alone: tuple[int, int, int] = END_OF_DAY) -> datetime | None:
    """Read one clear date, or return None: 05/10/2026 is May or October, and CST is many zones."""
    year_first = re.match(r"\d{4}[-/]\d\d?[-/]\d", text)
    year_last = re.match(r"\d\d?[./-]\d\d?[./-]\d{4}(?!\d)", text)
    in_words = re.search(YEAR, text) and not re.search(r"\d[./-]\d\d?[./-]\d", text)
    unclear_zone = re.search(r"\b(?!GMT)[A-Z]{1,3}T\b|(UTC|GMT)[+-]", text)
    if unclear_zone or not (year_first or year_last or in_words):
        return None
    hour_given = re.search(r"\d:\d|\d *[ap]\.?m", text, re.IGNORECASE)
    clock = START_OF_DAY if hour_given else date_alone
    one: datetime | None
    other: datetime | None
    try:
        one = parser.parse(text, default=datetime(1, 1, 1, *clock))
        other = parser.parse(text, default=datetime(3, 3, 3, *clock), dayfirst=bool(year_last))
    except (ValueError, OverflowError):
        one = other = _in_any_language(text) if in_words else None
    # The two differ if the text leaves a part out, or if its day and month could change places.
    return one if one and one == other and one.year in YEARS else None


def has_date(text: str) -> bool:
    """Say whether the text seems to hold a date and a time, in any language."""
    return bool(re.search(YEAR, text) and re.search(CLOCK, text))


def _in_any_language(text: str) -> datetime | None:
    if not has_date(text):
        return None
    from dateparser.date import DateDataParser  # slow to import, and seldom needed

    settings: Any = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    return DateDataParser(settings=settings).get_date_data(text).date_obj


def time_within(sentence: str) -> datetime | None:
    """Read the longest run of words that is a date, as in 'Extension granted until: 5 May ...'."""
    words = re.split(r"\s+|(?<=\D)[:：]", sentence)[:MOST_WORDS]
    spans = sorted(combinations(range(len(words) + 1), 2), key=lambda span: span[0] - span[1])
    runs = (" ".join(words[start:end]) for start, end in spans)
    return next(filter(None, map(read_time, filter(has_date, runs))), None)


def in_utc(time: datetime, zone: str) -> datetime | None:
    """Convert to UTC without a zone, as nbgrader stores times. Return None if no zone is known."""
    if time.tzinfo is None and not zone:
        return None
    time = time if time.tzinfo else time.replace(tzinfo=ZoneInfo(zone))
    return time.astimezone(UTC).replace(tzinfo=None)


def when(time: str) -> datetime | None:
    """Read a time well enough to put attempts in order, as one LMS gives all in one zone."""
    return in_utc(found, "UTC") if (found := read_time(time)) else None


def is_before(time: str, other: str) -> bool:
    """Say whether `time` is before `other`. It is not if either cannot be read."""
    first, second = when(time), when(other)
    return bool(first and second and first < second)


def is_same_time(time: str, other: str) -> bool:
    return (when(time) or time) == (when(other) or other)


def as_timestamp(utc: datetime) -> str:
    """Return the text of nbgrader's timestamp.txt."""
    return f"{utc:%Y-%m-%d %H:%M:%S.%f} UTC"


def typed_time(text: str, zone: str, date_alone: tuple[int, int, int] = END_OF_DAY) -> datetime:
    if (time := read_time(text.strip(), date_alone)) is None:
        raise CannotRun(
            f"'{text}' is not one clear time. Write it as '2027-01-31 23:59', and give its zone "
            "with --timezone."
        )
    if (found := in_utc(time, zone)) is None:
        raise CannotRun(
            f"In which time zone is '{text}'? Add the one that your LMS shows, such as "
            "--timezone America/New_York. It is remembered."
        )
    return found


def typed_zone(text: str) -> str:
    # A name such as EST is a fixed offset, an hour wrong all summer.
    zones = {zone.lower(): zone for zone in available_timezones() if "/" in zone or zone == "UTC"}
    name = text.strip().lower().replace(" ", "_")
    if name not in zones:
        close = [zone for zone in sorted(zones) if zone.endswith(f"/{name}")]
        close += difflib.get_close_matches(name, zones, n=1, cutoff=0.8)
        example = zones[close[0]] if close else "Europe/London"
        raise CannotRun(f"'{text}' is not a time zone's full name. Write one such as {example}.")
    return zones[name]


def typed_length(text: str) -> timedelta:
    words = text.strip().lower()
    if words != "0" and (not words or LENGTH.sub("", words)):
        raise CannotRun(f"'{text}' is not a length of time. Write one such as 15m, 2h or 1d12h.")
    parts = LENGTH.findall(words)
    return timedelta(seconds=sum(float(count) * SECONDS_IN[unit[0]] for count, unit in parts))


def show_time(utc: datetime, zone: str) -> str:
    return f"{utc.replace(tzinfo=UTC).astimezone(ZoneInfo(zone or 'UTC')):%a %Y-%m-%d %H:%M %Z}"


def show_length(length: timedelta) -> str:
    hours, minutes = divmod(round(length.seconds / 60), 60)
    parts = ((length.days, "d"), (hours, "h"), (minutes, "m"))
    return "".join(f"{count}{unit}" for count, unit in parts if count) or "0m"
