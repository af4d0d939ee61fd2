"""The guest's side of the protocol. It holds no game, only the picture that the host sends."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import cast

from msgspec import UNSET

from snakeduel.arena.grid import Direction, GameMap
from snakeduel.evening.lobby.link import GuestPhase
from snakeduel.evening.lobby.state import Wish
from snakeduel.formats.documents import FormatError
from snakeduel.formats.maps.native import parse_map
from snakeduel.formats.maps.source import MapError
from snakeduel.net import frames, wire
from snakeduel.net.forecast import Forecast
from snakeduel.net.messages import (
    FROM_HOST,
    Action,
    Ask,
    Claim,
    Frame,
    FromHost,
    Goodbye,
    Hello,
    Message,
    Ping,
    Pong,
    Ready,
    Replay,
    Size,
    Turn,
    Way,
    decode,
    encode,
)
from snakeduel.text import label, player_name, printable
from snakeduel.view.cues import Cue
from snakeduel.view.view import DisplaySize, View

LARGEST_OUTBOX = 16 * 1024
SILENCE_SECONDS = 4.5  # a host sends something at least every 3 s


class GuestClient:
    """Sends this keyboard's turns, and builds up the view from the host's frames."""

    def __init__(
        self, identity: str, names: Sequence[str], size: DisplaySize, clock: Callable[[], float]
    ) -> None:
        self._size = Size(size.columns, size.largest_board)
        self._clock = clock
        self.outbox = bytearray(encode(Hello(identity, list(names), self._size)))
        self.names = list(names)
        self.seats: list[int | None] = [None] * len(names)
        self.phase = GuestPhase.CONNECTING
        self.ready = self.has_action_key = False
        self.watching: list[str] = []
        self.namesake = ""
        self.game_map: GameMap | None = None
        self.replay = ""
        self.view = View()
        self.tick = 0
        self.cues: list[Cue] = []
        self.ended = ""  # why the connection ended
        self.failed = False
        self._wants_a_replay = False  # a host cannot make us write a file unasked
        self._forecast = Forecast()
        self._is_strict = False
        self._heard_at = clock()
        self._splitter = wire.LineSplitter(wire.LONGEST_FROM_HOST)
        # Well inside the host's limit, so that a paste or a stuck key cannot get us thrown out.
        self._rate_limit = wire.RateLimit(wire.MESSAGES_A_SECOND / 2)

    def _send(self, message: Message) -> None:
        admitted = self.phase is not GuestPhase.CONNECTING
        if admitted and len(self.outbox) < LARGEST_OUTBOX and self._rate_limit.spend(self._clock()):
            self.outbox += encode(message)

    def turn(self, person: int, direction: Direction) -> None:
        self._send(Turn(person, cast(Way, direction.letter)))
        seat = dict(enumerate(self.seats)).get(person)
        if self._is_moving and self.view.board and seat is not None:
            self._forecast.turn(self.view.board, seat, direction, self._is_strict)

    @property
    def _is_moving(self) -> bool:
        return self.phase is GuestPhase.PLAY and bool(self.view.glide_ms)

    def press_action(self, person: int) -> None:
        self._send(Action(person))

    def set_ready(self, ready: bool) -> None:
        self._send(Ready(ready))

    def claim(self, is_ours: bool) -> None:
        self._send(Claim(is_ours))

    def ask(self, person: int, wish: Wish) -> None:
        self._wants_a_replay |= wish is Wish.GIF
        self._send(Ask(person, wish))

    def resize(self, size: DisplaySize) -> None:
        told = Size(size.columns, size.largest_board)
        if told != self._size and self.phase is not GuestPhase.CONNECTING:
            self._size = told
            self._send(told)

    @property
    def seconds_until_silent(self) -> float:
        return self._heard_at + SILENCE_SECONDS - self._clock()

    @property
    def is_silent(self) -> bool:
        """Whether the host has said nothing for longer than a running one would."""
        return self.seconds_until_silent <= 0

    def end(self, why: str, failed: bool = True) -> None:
        if not self.ended:
            self.ended = why
            self.failed = failed

    def receive(self, data: bytes) -> None:
        self._heard_at = self._clock() if data else self._heard_at
        try:
            for line in self._splitter.feed(data):
                if not self.ended:
                    self._hear(decode(line, FROM_HOST))
        except FormatError as error:
            self.end(f"the host cannot be understood: {error}")

    def _hear(self, message: FromHost) -> None:
        match message:
            case Goodbye(reason, is_failure):
                self.end(printable(reason[: frames.LONGEST_TEXT]) or "the host hung up", is_failure)
            case Frame():
                self._show(message)
            case Replay(text) if self._wants_a_replay:
                self.replay = text
                self._wants_a_replay = False
            case Ping() if len(self.outbox) < LARGEST_OUTBOX:
                self.outbox += encode(Pong())  # past the rate limit, or we would seem silent

    def _show(self, frame: Frame) -> None:
        self.view = frames.apply_frame(self.view, frame)
        self.tick = frame.tick
        self.cues = list(dict.fromkeys((*self.cues, *frame.cues)))
        if standing := frame.standing:
            if not len(standing.names) == len(standing.seats) == len(self.names):
                raise FormatError("it has the wrong number of players for us")
            self.phase = standing.phase
            self.seats = standing.seats
            self.names = [player_name(name) for name in standing.names]
            self.ready = standing.ready
            self.has_action_key = standing.has_action_key
            self.watching = [*map(label, standing.watching)]
            self.namesake = label(standing.namesake)
            self._is_strict = standing.is_strict
        self._forecast.follow(self.view.board, self._is_moving)
        if frame.lobby_map is not UNSET:
            self.game_map = None
            with suppress(MapError):  # the map is only a preview, so a bad one is ignored
                self.game_map = parse_map(frame.lobby_map) if frame.lobby_map else None
