"""The links by which markers reach `rsq review`, for any assignment. Only a hash is stored."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from nbgrader.api import Gradebook

from . import tables
from .store import Store


@dataclass(frozen=True)
class Link:
    name: str  # the marker's marks are recorded under this name
    sections: list[str]  # with none, the link reaches the whole class
    token_hash: str


LINKS = Store(tables.links, Link)


def new_token() -> str:
    return secrets.token_hex(24)


def issue_link(gradebook: Gradebook, name: str, sections: Sequence[str]) -> str:
    """Give the marker a new link in place of any other. Return its token, which is not stored."""
    token = new_token()
    LINKS.put(gradebook, {_key(name): Link(name, list(sections), _hashed(token))})
    return token


def withdraw_link(gradebook: Gradebook, name: str) -> None:
    LINKS.put(gradebook, {_key(name): None})


def load_link(gradebook: Gradebook, name: str) -> Link | None:
    return LINKS.get(gradebook, *_key(name))


def load_links(gradebook: Gradebook) -> list[Link]:
    return [link for _, link in sorted(LINKS.under(gradebook).items())]


def link_with(gradebook: Gradebook, token: str) -> Link | None:
    return next((each for each in load_links(gradebook) if each.token_hash == _hashed(token)), None)


def _key(name: str) -> tuple[str, str]:
    return tables.COURSE, name.casefold()


def _hashed(token: str) -> str:
    """Hash a token. It is too long to guess, so the hash needs no salt and need not be slow."""
    return hashlib.sha256(token.encode()).hexdigest()
