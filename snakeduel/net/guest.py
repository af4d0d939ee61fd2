"""The guest's side of the protocol. It holds no game, only the picture that the host sends."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from snakeduel.arena.grid import MAX_PLAYERS, Direction, GameMap
from snakeduel.formats.documents import Document, FormatError, member, members, number
from snakeduel.formats.maps.native import parse_map
from snakeduel.formats.maps.source import MapError
from snakeduel.lobby.link import GuestPhase
from snakeduel.lobby.state import Wish, plain_code
from snakeduel.net import frames, wire
from snakeduel.picture.cues import Cue
from snakeduel.picture.view import DisplaySize, View
from snakeduel.text import label, player_name

LARGEST_OUTBOX = 16 * 1024
SILENCE_SECONDS = 4.5  # a host sends something at least every 3 s


class GuestClient:
    """Sends this keyboard's turns, and builds up the view from the host's frames."""

    def __init__(
        self,
        code: str,
        names: Sequence[str],
        size: DisplaySize,
        clock: Callable[[], float],
        secret: bytes = b"",
    ) -> None:
        """`secret` identifies this computer.

        The host gets a digest that is useless in other games.
        """
        digest = hashlib.sha256(secret + ascii(plain_code(code)).encode()).hexdigest()
        identity = digest[:32] if secret else ""
        abilities = {"asks": True, "items": True, **_told(size)}
        hello = wire.greeting("hello", code=code, names=names, identity=identity, **abilities)
        self.outbox = bytearray(hello)
        self.names = list(names)
        self.seats: list[int | None] = [None] * len(names)
        self.phase = GuestPhase.CONNECTING
        self.ready = False
        self.has_action_key = False
        self.can_ask = False
        self.watching: list[str] = []
        self.namesake = ""
        self.game_map: GameMap | None = None
        self.view = View()
        self.tick = 0
        self.cues: list[Cue] = []
        self.ended = ""  # why the connection ended
        self.failed = False
        self._size, self._clock = size, clock
        self._heard_at = clock()
        self._is_pinged = False  # a 1.0 host never pings, so its silence means nothing
        self._splitter = wire.LineSplitter(wire.LONGEST_FROM_HOST)
        # Well inside the host's limit, so that a paste or a stuck key cannot get us thrown out.
        self._rate_limit = wire.RateLimit(wire.MESSAGES_A_SECOND / 2)

    def _send(self, kind: str, **fields: object) -> None:
        admitted = self.phase is not GuestPhase.CONNECTING
        if admitted and len(self.outbox) < LARGEST_OUTBOX and self._rate_limit.spend(self._clock()):
            self.outbox += wire.encode(kind, **fields)

    def turn(self, person: int, direction: Direction) -> None:
        self._send("turn", player=person, direction=direction.word)

    def press_action(self, person: int) -> None:
        if self.has_action_key:  # a host that never offered it would hang up on this message
            self._send("dash", player=person, pressed=True)

    def set_ready(self, ready: bool) -> None:
        self._send("ready", ready=ready)

    def claim(self, is_ours: bool) -> None:
        if self.namesake:
            self._send("claim", yes=is_ours)

    def ask(self, person: int, wish: Wish) -> None:
        if self.can_ask:  # an older host would hang up on this message
            self._send("ask", player=person, **{"for": wish})

    def resize(self, size: DisplaySize) -> None:
        if _told(size) != _told(self._size) and self.phase is not GuestPhase.CONNECTING:
            self._size = size
            self._send("size", **_told(size))

    @property
    def seconds_until_silent(self) -> float | None:
        is_expected = self._is_pinged or self.can_ask
        return self._heard_at + SILENCE_SECONDS - self._clock() if is_expected else None

    @property
    def is_silent(self) -> bool:
        """Whether the host has said nothing for longer than a running one would."""
        seconds = self.seconds_until_silent
        return seconds is not None and seconds <= 0

    def end(self, why: str, failed: bool = True) -> None:
        if not self.ended:
            self.ended, self.failed = why, failed

    def receive(self, data: bytes) -> None:
        self._heard_at = self._clock() if data else self._heard_at
        try:
            for line in self._splitter.feed(data):
                if not self.ended:
                    self._hear(wire.decode(line))
        except FormatError as error:
            self.end(f"the host cannot be understood: {error}")

    def _hear(self, message: Document) -> None:
        kind = message["type"]
        if self.phase is GuestPhase.CONNECTING:
            wire.check_greeting(message, "host")
        if kind == "refused":
            verb = "refused" if self.phase is GuestPhase.CONNECTING else "hung up"
            self.end(f"the host {verb}: {label(member(message, 'reason', str))}")
        elif kind == "bye":
            self.end("the host has closed the game", failed=False)
        elif kind == "welcome" and self.phase is GuestPhase.CONNECTING:
            self.names, self.phase = self._names_in(message), GuestPhase.LOBBY
        elif kind == "frame" and self.phase is not GuestPhase.CONNECTING:
            self._show(message)
        elif kind == "ping" and self.phase is not GuestPhase.CONNECTING:
            self._is_pinged = True
            if len(self.outbox) < LARGEST_OUTBOX:  # skips the rate limit, or we would seem silent
                self.outbox += wire.encode("pong")
        else:
            raise FormatError("that is not a snakeduel message")

    def _names_in(self, message: Document) -> list[str]:
        return [player_name(name) for name in self._each(message, "names", str)]

    def _each(self, message: Document, key: str, kind: type | None = None) -> list[Any]:
        values = members(message, key, kind) if kind else member(message, key, list)
        if len(values) != len(self.names):
            raise FormatError(f"{key} must have one entry for each of our players")
        return values

    def _show(self, frame: Document) -> None:
        self.view = frames.apply_frame(self.view, frame)
        self.tick = number(frame, "tick")
        if "phase" in frame:
            seats, self.names = self._each(frame, "seats"), self._names_in(frame)
            known = frame["phase"] in (GuestPhase.LOBBY, GuestPhase.PLAY, GuestPhase.WAIT)
            if not known or any(seat not in (None, *range(MAX_PLAYERS)) for seat in seats):
                raise FormatError("the phase or the seats are not valid")
            self.phase, self.ready = GuestPhase(frame["phase"]), member(frame, "ready", bool)
            self.has_action_key = frame.get("dash") is True
            self.can_ask = frame.get("asks") is True
            watching = members(frame, "watching", str) if "watching" in frame else []
            self.watching = [label(name) for name in watching[: frames.MOST_ITEMS]]
            self.namesake = label(member(frame, "namesake", str)) if "namesake" in frame else ""
            self.seats = [None if seat is None else int(seat) for seat in seats]
        if "map" in frame:
            self.game_map = None
            with suppress(MapError):  # the map is only a preview, so a bad one is ignored
                if frame["map"] is not None:
                    self.game_map = parse_map(member(frame, "map", str))
        if "cues" in frame:
            heard = members(frame, "cues", str)
            self.cues = [cue for cue in Cue if cue in heard or cue in self.cues]


def _told(size: DisplaySize) -> dict[str, object]:
    return {"columns": size.columns, "board": size.largest_board}
