"""The address at which a proxy or a tunnel publishes the page."""

import re
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from ..support.errors import CannotRun

LOOPBACK = "127.0.0.1"
OWN_HOSTS = (LOOPBACK, "localhost")
USUAL_PORTS = {"https": 443, "http": 80}
HOST = re.compile(r"[\w.-]+|\[[\da-f:.]+\]")


class PublicAddress(NamedTuple):
    """The parts of the address are spelled as a browser spells them."""

    origin: str
    host: str
    path: str  # with no closing slash

    @classmethod
    def of(cls, url: str) -> "PublicAddress":
        try:
            parts = urlsplit(url.strip())
            name, port = parts.hostname or "", parts.port
            host = f"[{name}]" if ":" in name else name.encode("idna").decode()
            if not HOST.fullmatch(host) or parts.query or parts.fragment or "@" in parts.netloc:
                raise ValueError
        except ValueError:
            raise CannotRun(
                f"--url cannot be {url!r}. Give the address that markers will open, with nothing "
                "after its path, such as https://marking.example.edu/stats/."
            ) from None
        if parts.scheme != "https" and not (parts.scheme == "http" and host in OWN_HOSTS):
            raise CannotRun(
                "--url must start with https://, or others on the network could read markers' "
                "links and students' work."
            )
        netloc = host if port in (None, USUAL_PORTS[parts.scheme]) else f"{host}:{port}"
        return cls(f"{parts.scheme}://{netloc}", host, quote(parts.path, "/%@:+,=").rstrip("/"))

    def link(self, token: str) -> str:
        return f"{self.origin}{self.path}/?token={token}"
