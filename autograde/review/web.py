"""Serving the marking page to browsers that have its address or a link, and to nothing else."""

import json
import logging
import secrets
from pathlib import Path
from typing import Any, NamedTuple

from tornado import web
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from ..record.hand_marks import DatabaseUnavailable, forget_reads
from ..record.links import Link, link_with, new_token
from ..support.errors import CannotRun
from .actions import act
from .address import LOOPBACK, OWN_HOSTS, PublicAddress
from .marking_session import MarkingSession
from .refusals import BadRequest, Forbidden, Stale

LARGEST_REQUEST = 16 * 2**20  # far more than the versions of a class of thousands
STATIC = Path(__file__).with_name("static")
FILES = {path.name: path for path in [*STATIC.iterdir(), STATIC.parents[1] / "pages" / "base.css"]}
TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}
NOT_ADMITTED = (
    "This link is incomplete, or has been withdrawn. Ask the instructor for a new one, or open the "
    "address that rsq review printed."
)
HEADERS = {
    # Students' markup is sanitised; if any got through, this would still keep it from running.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "strict-origin",  # on a hub, students' pages have the same origin
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Served(NamedTuple):
    server: HTTPServer
    address: str
    invitation: str  # works once: other users can read the command line that opens a browser
    public_address: str


def serve(session: MarkingSession, port: int, public: PublicAddress | None = None) -> Served:
    """Listen on the running event loop."""
    try:
        sockets = bind_sockets(port, LOOPBACK)
    except (OSError, OverflowError) as error:
        raise CannotRun(
            f"Cannot listen on port {port} ({error}). Choose another, or leave --port out."
        ) from None
    # The token is in every address, because a cookie would also be sent to other local ports.
    token, once = new_token(), new_token()
    start = ".*" if public else ""  # some proxies pass their own path on, and some take it off
    routes: Any = [
        (rf"{start}/", Page),
        (r"/open/(\w+)", Invitation),
        (rf"{start}/(\w+)/api/([\w-]+)", ApiCall),
        (rf"{start}/(\w+)/([\w.-]+)", File),
    ]
    application = web.Application(
        routes,
        session=session,
        token=token,
        once=once,
        public=public,
        default_handler_class=Unknown,
    )
    logging.getLogger("tornado.access").disabled = True  # it would print the token
    server = HTTPServer(application, max_body_size=LARGEST_REQUEST)
    server.add_sockets(sockets)
    root = f"http://{LOOPBACK}:{sockets[0].getsockname()[1]}"
    published = public.link(token) if public else ""
    return Served(server, f"{root}/?token={token}", f"{root}/open/{once}", published)


class Guarded(web.RequestHandler):
    token = ""
    link: Link | None = None

    def set_default_headers(self) -> None:
        for name, value in HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        in_query = self.get_query_argument("token", "") or ""
        self.token = self.path_args[0] if self.path_args else in_query
        if not self.is_from_own_page():
            self.refuse(403, "rsq review is not published at this address. See its --url.")
        elif not self.is_admitted():
            self.refuse(403, NOT_ADMITTED)

    def is_from_own_page(self) -> bool:
        """Check the host and origin. Any port will do, as an SSH tunnel has its own."""
        request, public = self.request, self.settings["public"]
        is_direct = request.host_name in OWN_HOSTS
        origins = [None, is_direct and f"http://{request.host}", public and public.origin]
        is_own_host = is_direct or (public and request.host_name == public.host)
        return bool(is_own_host) and request.headers.get("Origin") in origins

    def is_admitted(self) -> bool:
        """Check the token on every request, so that a withdrawn link stops working at once."""
        if self.has_secret("token"):
            return True
        gradebook = self.settings["session"].book.gradebook
        try:
            self.link = link_with(gradebook, self.token)
        except DatabaseUnavailable:
            raise web.HTTPError(503) from None
        finally:
            forget_reads(gradebook)
        return self.link is not None

    def has_secret(self, setting: str) -> bool:
        return secrets.compare_digest(self.token.encode(), self.settings[setting].encode())

    def refuse(self, status: int, reason: str) -> None:
        self.set_status(status)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(reason)

    def send(self, name: str, content: str) -> None:
        self.set_header("Content-Type", f"{TYPES[FILES[name].suffix]}; charset=utf-8")
        self.write(content)


class Unknown(Guarded):
    def get(self) -> None:
        self.refuse(404, "There is no such page.")


class Invitation(Guarded):
    def is_admitted(self) -> bool:
        return self.has_secret("once")

    def get(self, _: str) -> None:
        self.settings["once"] = new_token()
        self.redirect(f"/?token={self.settings['token']}")


class Page(Guarded):
    def get(self) -> None:
        page = FILES["index.html"].read_text("utf-8")
        self.send("index.html", page.format(token=self.token))


class File(Guarded):
    def get(self, _: str, name: str) -> None:
        if name not in FILES:
            raise web.HTTPError(404)
        self.send(name, FILES[name].read_text("utf-8"))


class ApiCall(Guarded):
    def post(self, _: str, name: str) -> None:
        session: MarkingSession = self.settings["session"]
        try:
            self.write(act(session, name, json.loads(self.request.body), self.link))
        except Forbidden as error:
            self.refuse(403, str(error))
        except Stale as error:
            self.refuse(409, str(error))
        except (BadRequest, CannotRun) as error:
            self.refuse(400, str(error))
        except DatabaseUnavailable as error:
            self.refuse(503, f"The gradebook cannot be used just now ({error.orig}).")
        except OSError as error:
            self.refuse(503, f"A file of the course cannot be used ({error}).")
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            self.refuse(400, f"The request could not be carried out ({error!r}).")
