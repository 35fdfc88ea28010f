"""Blackboard: `<title>_<username>_attempt_<time>_<file>`, and the Grade Center's download."""

import re
from collections import Counter
from collections.abc import Sequence, Set
from itertools import takewhile

from ...model.assignment import Assignment
from ..archive import DownloadedFile
from ..table import Record, Table, read_number
from .base import Column, Label, Lms, Person, Sender

ENTRY = re.compile(
    r"(?P<attempt>(?P<stem>[^/]+?)_attempt_(?P<day>\d{4}-\d\d-\d\d)-(?P<clock>\d\d-\d\d-\d\d))"
    r"(?:\.txt|_(?P<file>.+))"
)
RECEIPT_NAME = re.compile(r"[^:\n]{1,40}: *(.{0,200}) \(([^()\n]+)\)\s*$", re.MULTILINE)
RECEIPT_FILE = re.compile(r"^\s?Original filename: ([^/\\\r\n]+)\s+Filename: (.*\S)", re.MULTILINE)
LARGEST_RECEIPT = 100_000
MARKS = re.compile(r"(.+?) *\[[^:\]]+: *([\d.,]+) *([^\]]*)\] *\|(\d+)")  # a total says "up to"
NOT_POINTS = ("percentage", "letter", "text", "complete/incomplete")
PREVIEW = "_previewuser"


class Blackboard(Lms):
    name = "Blackboard"
    headings = (
        *("Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability"),
        "Child Course ID",
    )
    separators = ",\t"
    quotes_all = True
    import_at = "the gradebook's Upload"

    def labels(
        self, entries: list[DownloadedFile], assignment: Assignment, people: Sequence[Person]
    ) -> list[Label]:
        named = [(entry, found) for entry in entries if (found := ENTRY.fullmatch(entry.name))]
        receipts = {
            found["attempt"]: (found["stem"], entry.read_text())
            for entry, found in named
            if not found["file"] and entry.size <= LARGEST_RECEIPT
        }
        senders = _senders({found["stem"] for _, found in named}, dict(receipts.values()))
        with_files = {found["attempt"] for _, found in named if found["file"]}
        labels = []
        for entry, found in named:
            if not found["file"] and found["attempt"] in with_files:
                labels.append(Label(entry))
                continue
            _, receipt = receipts.get(found["attempt"], ("", ""))
            originals = {stored: name for name, stored in RECEIPT_FILE.findall(receipt)}
            file = originals.get(entry.name) or found["file"] or "receipt.txt"
            time = f"{found['day']} {found['clock'].replace('-', ':')}"
            labels.append(Label(entry, senders[found["stem"]], file, time, time))
        return labels

    def owns(self, headings: Set[str]) -> bool:
        has_marks = any("totalpts" in heading for heading in headings)
        return "username" in headings and (has_marks or {"lastaccess", "availability"} <= headings)

    def person(self, row: Record) -> Person | None:
        if not (username := row["username"]):
            return None
        names = row.first_of("firstname"), row.first_of("lastname")
        is_test = username.lower().endswith(PREVIEW)
        return Person(username, *names, number=row.first_of("studentid"), is_test=is_test)

    def columns(self, table: Table) -> list[Column]:
        return [
            Column(
                index,
                found[1],
                read_number(found[2]),
                found[4],
                f"it is shown as {found[3]}" if found[3].lower() in NOT_POINTS else "",
            )
            for index, heading in enumerate(table.header)
            if (found := MARKS.fullmatch(heading))
        ]


def _senders(stems: set[str], receipts: dict[str, str]) -> dict[str, Sender]:
    """Split each `<title>_<username>` by its receipt, since both halves may hold underscores."""
    told = {
        stem: found
        for stem, text in receipts.items()
        if (found := RECEIPT_NAME.match(text)) and stem.endswith(f"_{found[2]}")
    }
    titles = Counter(stem.removesuffix(found[2]) for stem, found in told.items())
    words = zip(*(stem.removesuffix(PREVIEW).split("_")[:-1] for stem in stems), strict=False)
    shared = "".join(f"{same[0]}_" for same in takewhile(lambda at: len(set(at)) == 1, words))
    title = titles.most_common(1)[0][0] if titles else shared
    senders = {}
    for stem in stems:
        name, username = told[stem].groups() if stem in told else ("", stem.removeprefix(title))
        keys = [username]
        if not titles:  # some of what all share may belong to the usernames
            keys += [stem[i + 1 :] for i, letter in enumerate(title[:-1]) if letter == "_"]
        senders[stem] = Sender(username, name, tuple(keys), username, stem.endswith(PREVIEW))
    return senders
