"""Gradescope: `submission_<id>/<file>` with a YAML index, and the table of scores or roster."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from typing import Any

import yaml

from ...model.assignment import Assignment
from ...support.limits import MB
from ..archive import DownloadedFile, Unusable
from ..names import split_name
from ..table import Record
from .base import Label, Lms, Person, Sender

ENTRY = re.compile(r"(?P<folder>submission_(?P<id>\d+))/(?P<file>.+)")
INDEX = "submission_metadata.yml"
LARGEST_INDEX = 500 * MB  # it holds the results of every attempt


class Gradescope(Lms):
    name = "Gradescope"

    def labels(
        self, entries: list[DownloadedFile], assignment: Assignment, people: Sequence[Person]
    ) -> list[Label]:
        labels = [Label(entry) for entry in entries if entry.name == INDEX]
        index = _read_index(labels[0].entry) if labels else {}
        for entry in entries:
            if found := ENTRY.fullmatch(entry.name):
                time, named = index.get(found["folder"], ("", []))
                senders = named or [Sender(found["id"], "", (found["id"],), found["folder"])]
                if len(senders) > 1:
                    senders = [replace(each, group=found["folder"]) for each in senders]
                labels += [Label(entry, each, found["file"], found["id"], time) for each in senders]
        return labels

    def owns(self, headings: Set[str]) -> bool:
        return {"sid", "email"} <= headings

    def person(self, row: Record) -> Person | None:
        if not (username := row["email"] or row["sid"]):
            return None
        first, last = split_name(row.first_of("name", "fullname"))
        return Person(
            username,
            row.first_of("firstname") or first,
            row.first_of("lastname") or last,
            row["email"],
            row["sid"],
            row.first_of("submissionid"),
        )


def _read_index(entry: DownloadedFile) -> dict[str, tuple[str, list[Sender]]]:
    """Return each folder's time and submitters."""
    if entry.size > LARGEST_INDEX:
        raise Unusable(f"{INDEX} is over {LARGEST_INDEX // MB} MB")
    times: dict[str, str] = {}
    people: dict[str, dict[int, dict[str, str]]] = {}
    try:
        for path, value in _scalars(entry.read()):
            match path:
                case [folder, "created_at"]:
                    times[folder] = value
                case [folder, "submitters", position, field]:
                    people.setdefault(folder, {}).setdefault(position, {})[field] = value
    except yaml.YAMLError:
        raise Unusable(f"{INDEX} is damaged") from None
    return {
        folder: (times.get(folder, ""), [*filter(None, map(_sender, submitters.values()))])
        for folder, submitters in people.items()
    }


def _scalars(content: bytes) -> Iterator[tuple[list[Any], str]]:
    """Yield each value in a YAML file as text, with the keys that lead to it.

    A loader would hold every result in memory, and read the id 0012 as a number in base 8.
    """
    path: list[Any] = []  # a position in a list, or a key in a mapping (None before it is read)
    for event in yaml.parse(content, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
        if isinstance(event, yaml.CollectionStartEvent):
            path.append(0 if isinstance(event, yaml.SequenceStartEvent) else None)
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            path.pop()
        elif isinstance(event, yaml.ScalarEvent) and path:
            if path[-1] is None:
                path[-1] = event.value.removeprefix(":")
                continue
            yield path, event.value
        if path:
            path[-1] = path[-1] + 1 if isinstance(path[-1], int) else None


def _sender(fields: dict[str, str]) -> Sender | None:
    keys = tuple(filter(None, (fields.get("email"), fields.get("sid"))))
    name = fields.get("name", "")
    who = keys[0] if keys else name
    return Sender(who, name, keys, who) if who else None
