"""Finding a student in a roster. Where two fit, or none, a person has to decide."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from .names import folder_name, spellings, squash
from .systems.base import Lms, Person, Sender


class NoMatch(Exception):
    """No one student fits a sender. The message ends a sentence that starts with the sender."""


class Matcher:
    def __init__(self, lms: Lms, people: list[Person]) -> None:
        def index(keys_of: Callable[[Person], Iterable[str]]) -> dict[str, list[Person]]:
            found = defaultdict(list)
            for person in people:
                for key in {key.casefold() for key in keys_of(person) if key}:
                    found[key].append(person)
            return dict(found)

        self._lms = lms
        self._by_id = index(lambda p: [p.lms_id])
        self._by_username = index(lambda p: [folder_name(p.username)])
        self._by_key = index(lambda p: [p.username, p.email, p.number, p.lms_id])
        self._by_mailbox = index(lambda p: [p.email.partition("@")[0]])
        self._by_name = index(lambda p: spellings(p.name))
        self._by_group = index(lambda p: [squash(p.group)])
        self._has_numbers = any(person.number for person in people)

    def filed_as(self, student: str) -> Person | None:
        return next(iter(self._by_username.get(student.casefold(), [])), None)

    def by_keys(self, keys: Iterable[str]) -> Person | None:
        """Find a person by username, email or student number, or else by an email's first part."""
        keys = [key.casefold() for key in keys if key]
        fits = [person for key in keys for person in self._by_key.get(key, [])]
        fits = fits or [
            person
            for key in keys
            for person in self._by_mailbox.get(key, [])
            + [p for p in self._by_key.get(key.partition("@")[0], []) if not p.email]
        ]
        return _only(fits)

    def members(self, sender: Sender, lms: Lms) -> list[Person]:
        """List the members of the roster's group that has the sender's name, if there is one."""
        members = self._by_group.get(squash(sender.name), []) if lms is self._lms else []
        members = [person for person in members if person.group == sender.name] or members
        if len(groups := sorted({person.group for person in members})) > 1:
            raise NoMatch(f"could be the group {' or '.join(groups[:6])}")
        return members

    def find(self, sender: Sender, lms: Lms) -> Person:
        same_lms = lms is self._lms
        if same_lms and lms.roster_has_senders_id and self._by_id:
            # No name may overrule an id: it would be a namesake's.
            person = _only(self._by_id.get(sender.id.casefold(), []))
            if person and not lms.confirms(sender, person):
                raise NoMatch(f"has the number of {person.name or person.username}, not the name")
        else:
            person = self.by_keys(sender.keys)
            would_be_listed = same_lms and (lms.keys_are_usernames or self._has_numbers)
            if not person and not (would_be_listed and sender.keys and sender.name != sender.id):
                person = _only(self._by_name.get(squash(sender.name), []))
        if person:
            return person
        for key in sender.keys:
            if key.startswith("0") and key.lstrip("0") in self._by_key:
                raise NoMatch(
                    f"is not in the roster, but {key.lstrip('0')} is: a spreadsheet may have "
                    "dropped its leading zeros"
                )
        raise NoMatch("is not in the roster")


def _only(fits: list[Person]) -> Person | None:
    if len(set(fits)) > 1:
        names = sorted({folder_name(person.username) for person in fits})
        raise NoMatch(f"could be {' or '.join(names[:6])}")
    return fits[0] if fits else None
