"""Passing our messages on to a Battlesnake server, through its official HTTP API."""

import json
import signal
import threading
import time
from base64 import b64encode
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import TypeVar
from urllib.parse import SplitResult, unquote, urljoin, urlsplit

from snakeduel import __version__
from snakeduel.arena.grid import BY_WORD
from snakeduel.bots.messages import Message
from snakeduel.bots.outside.battlesnake_requests import LOOKS, Server, request_body
from snakeduel.errors import UserError, reason

LARGEST_REPLY = 64 * 1024
MOST_REDIRECTS = 10  # as in the official engine
GREETING_MS = 1000  # the least time allowed for a request that is not a move
ALARM_REPEAT_SECONDS = 0.05

Result = TypeVar("Result")


def _within(milliseconds: int, work: Callable[[], Result]) -> Result:
    """Return the result of `work`, or raise TimeoutError if it takes longer than this.

    A socket's own timeout would not do, since it restarts with every byte that arrives.
    """

    def expire(*_: object) -> None:
        raise TimeoutError

    earlier = signal.signal(signal.SIGALRM, expire)
    try:
        # The alarm repeats until the work ends. One that comes just before a read begins does not
        # interrupt it, and a library may take its error for one of its own and carry on.
        signal.setitimer(signal.ITIMER_REAL, milliseconds / 1000, ALARM_REPEAT_SECONDS)
        return work()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)


def _connect(url: SplitResult, limit_ms: int) -> HTTPConnection:
    """Connect in another thread, because no alarm can interrupt the look-up of a name."""
    connected: Future[HTTPConnection] = Future()

    def connect() -> None:
        # The alarm must reach the main thread, which is waiting for this one.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGALRM])
        kind = HTTPSConnection if url.scheme == "https" else HTTPConnection
        try:
            # A silent address gets only half of the time, so that the name's next one has a turn.
            http = kind(url.hostname or "", url.port, timeout=limit_ms / 2000)
            http.connect()
            http.sock.settimeout(None)
        except Exception as error:
            connected.set_exception(error)
        else:
            connected.set_result(http)

    threading.Thread(target=connect, daemon=True).start()
    return connected.result()


def _origin_of(url: SplitResult) -> tuple[str, str]:
    return url.scheme, url.netloc.rpartition("@")[2]


class Connection:
    """A keep-alive connection to one server. It uses no proxy."""

    def __init__(self, url: str) -> None:
        self._url = urlsplit(url)
        self._http: HTTPConnection | None = None
        self._origin = _origin_of(self._url)  # where `_http` leads
        self._login: dict[str, str] = {}
        if self._url.username is not None:
            login = f"{unquote(self._url.username)}:{unquote(self._url.password or '')}"
            self._login["Authorization"] = f"Basic {b64encode(login.encode()).decode()}"

    def call(self, endpoint: str, body: Message | None, limit_ms: int) -> tuple[int, bytes]:
        """Return the reply's status and text. A late reply is dropped with its connection."""
        url = self._url._replace(path=f"{self._url.path.rstrip('/')}/{endpoint}")
        try:
            return _within(limit_ms, lambda: self._following_redirects(url, body, limit_ms))
        except (OSError, HTTPException, ValueError) as error:
            self.close()
            if isinstance(error, TimeoutError):
                raise UserError("did not answer in time") from None
            raise UserError(f"could not be reached: {reason(error)}") from None

    def _following_redirects(
        self, url: SplitResult, body: Message | None, limit_ms: int
    ) -> tuple[int, bytes]:
        for _ in range(MOST_REDIRECTS):
            status, location, text = self._request(url, body, limit_ms)
            if status not in (301, 302, 303, 307, 308) or not location:
                return status, text
            url = urlsplit(urljoin(url.geturl(), location))
            if url.scheme not in ("http", "https"):
                raise ValueError("it redirects to something that is not HTTP")
            body = body if status >= 307 else None  # the older kinds turn a POST into a GET
        raise ValueError(f"it redirects {MOST_REDIRECTS} times")

    def _request(
        self, url: SplitResult, body: Message | None, limit_ms: int
    ) -> tuple[int, str, bytes]:
        if self._http and self._http.sock and self._origin == _origin_of(url):
            with suppress(ConnectionError):  # a server may close an idle connection
                return self._exchange(self._http, url, body)
        self.close()
        self._http = _connect(url, limit_ms)
        self._origin = _origin_of(url)
        return self._exchange(self._http, url, body)

    def _exchange(
        self, http: HTTPConnection, url: SplitResult, body: Message | None
    ) -> tuple[int, str, bytes]:
        path = (url.path or "/") + (f"?{url.query}" if url.query else "")
        headers = {"User-Agent": f"snakeduel/{__version__}"}
        if _origin_of(url) == _origin_of(self._url):  # no other server is told the password
            headers |= self._login
        if body is None:
            http.request("GET", path, headers=headers)
        else:
            headers["Content-Type"] = "application/json"
            http.request("POST", path, json.dumps(body).encode(), headers)
        with http.getresponse() as response:
            text = response.read(LARGEST_REPLY)
            if not response.isclosed():  # the rest would be taken for the next reply
                http.close()
        return response.status, response.getheader("Location", ""), text

    def close(self) -> None:
        if self._http:
            self._http.close()


class Bridge:
    """A bot that gets each move from a Battlesnake server. It has a process to itself."""

    def __init__(self, url: str) -> None:
        self._connection = Connection(url)
        self._start: Message = {}
        self._server = Server()

    def reply(self, message: Message) -> Message | None:
        if message["type"] == "move":
            try:
                return {"move": self._move(message)}
            except UserError as error:
                return {"error": str(error)}
        limit_ms = max(GREETING_MS, message["time_ms"])
        if message["type"] == "start":
            self._start = message
            with suppress(UserError):  # if the server is down, its moves will report that
                self._server = Server(looks=_looks_in(self._connection.call("", None, limit_ms)[1]))
        with suppress(UserError):
            body = request_body(self._start, message, self._server)
            self._connection.call(message["type"], body, limit_ms)
        return None

    def _move(self, message: Message) -> str:
        body = request_body(self._start, message, self._server)
        began = time.monotonic()
        try:
            status, text = self._connection.call("move", body, message["time_ms"])
        finally:
            self._server = self._server._replace(latency_ms=int(1000 * (time.monotonic() - began)))
        if status != 200:
            raise UserError(f"answered with HTTP status {status}")
        # The official engine is written in Go, which matches JSON keys in any letter case.
        move = {key.lower(): value for key, value in _object_in(text).items()}.get("move")
        if not isinstance(move, str) or move not in BY_WORD:  # that engine refuses "UP" too
            raise UserError(f"answered {text[:30].decode(errors='replace')!r}, not a move")
        return move


def _object_in(text: bytes) -> Message:
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(text), dict):
            return found
    return {}


def _looks_in(text: bytes) -> tuple[str, ...]:
    about = _object_in(text)
    return tuple(str(about.get(key) or "") for key in LOOKS)
