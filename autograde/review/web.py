"""Serving the marking page to the browsers that have its address, and to nothing else."""

import json
import logging
import secrets
from pathlib import Path
from typing import Any, NamedTuple

from tornado import web
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from ..record.hand_marks import DatabaseUnavailable
from ..support.errors import CannotRun
from .actions import act
from .marking_session import MarkingSession
from .refusals import BadRequest, Stale

LOOPBACK = "127.0.0.1"
LARGEST_REQUEST = 16 * 2**20  # far more than the versions of a class of thousands
STATIC = Path(__file__).with_name("static")
FILES = {path.name: path for path in [*STATIC.iterdir(), STATIC.parents[1] / "pages" / "base.css"]}
TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}
HEADERS = {
    # Students' markup is sanitised; if any got through, this would still keep it from running.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Served(NamedTuple):
    server: HTTPServer
    address: str
    invitation: str  # works once: other users can read the command line that opens a browser


def serve(session: MarkingSession, port: int) -> Served:
    """Listen on the running event loop."""
    try:
        sockets = bind_sockets(port, LOOPBACK)
    except (OSError, OverflowError) as error:
        raise CannotRun(
            f"Cannot listen on port {port} ({error}). Choose another, or leave --port out."
        ) from None
    # In every address rather than in a cookie, which would also be sent to other local ports.
    token, once = secrets.token_hex(24), secrets.token_hex(24)
    routes: Any = [
        (r"/", Page),
        (r"/open/(\w+)", Invitation),
        (r"/(\w+)/api/([\w-]+)", ApiCall),
        (r"/(\w+)/([\w.-]+)", File),
    ]
    application = web.Application(
        routes, session=session, token=token, once=once, default_handler_class=Unknown
    )
    logging.getLogger("tornado.access").disabled = True  # it would print the token
    server = HTTPServer(application, max_body_size=LARGEST_REQUEST)
    server.add_sockets(sockets)
    root = f"http://{LOOPBACK}:{sockets[0].getsockname()[1]}"
    return Served(server, f"{root}/?token={token}", f"{root}/open/{once}")


class Guarded(web.RequestHandler):
    secret = "token"  # the setting that the request must match

    def set_default_headers(self) -> None:
        for name, value in HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        request = self.request
        token = self.path_args[0] if self.path_args else self.get_query_argument("token", "") or ""
        # Any port will do, as an SSH tunnel has its own. Another name is another site's page.
        own_host = request.host_name in (LOOPBACK, "localhost")
        own_origin = request.headers.get("Origin") in (None, f"http://{request.host}")
        has_token = secrets.compare_digest(token.encode(), self.settings[self.secret].encode())
        if not (own_host and own_origin and has_token):
            self.refuse(403, "Open the address that rsq review printed, with its token.")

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
    secret = "once"

    def get(self, _: str) -> None:
        self.settings["once"] = secrets.token_hex(24)
        self.redirect(f"/?token={self.settings['token']}")


class Page(Guarded):
    def get(self) -> None:
        page = FILES["index.html"].read_text("utf-8")
        self.send("index.html", page.format(token=self.settings["token"]))


class File(Guarded):
    def get(self, _: str, name: str) -> None:
        if name not in FILES:
            raise web.HTTPError(404)
        self.send(name, FILES[name].read_text("utf-8"))


class ApiCall(Guarded):
    def post(self, _: str, name: str) -> None:
        session: MarkingSession = self.settings["session"]
        try:
            self.write(act(session, name, json.loads(self.request.body)))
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
