"""What a guest and a host say to each other, as lines of JSON.

msgspec checks each message that arrives against the types and ranges that are declared here.
"""

from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from snakeduel.arena.grid import MAX_PLAYERS, MAX_SIDE
from snakeduel.evening.lobby.link import GuestPhase
from snakeduel.evening.lobby.state import Wish
from snakeduel.formats.documents import FormatError
from snakeduel.match.limits import KEYBOARD_SEATS
from snakeduel.match.seat import SHADED_COLOURS
from snakeduel.view.board import Kind
from snakeduel.view.cues import Cue
from snakeduel.view.view import Layout, Role

T = TypeVar("T")
PADDED_BYTES = 64

Few = Annotated[tuple[T, ...], Meta(max_length=100)]
ForEachPerson = Annotated[list[T], Meta(min_length=1, max_length=KEYBOARD_SEATS)]
Count = Annotated[int, Meta(ge=0, le=10_000)]
SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
BoardSide = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
Colour = Annotated[int, Meta(ge=0, lt=SHADED_COLOURS)]
Way = Literal["U", "R", "D", "L"]
Cell = tuple[Annotated[int, Meta(ge=0, lt=MAX_SIDE)], Annotated[int, Meta(ge=0, lt=MAX_SIDE)]]
# These two have the fields of view.view.Span and view.board.Tile.
Span = tuple[str, Role, SeatNumber, Annotated[int, Meta(ge=0, le=200)], bool]
Tile = tuple[Kind, Count, Way | None, Way | None, str]


class Message(Struct, tag=True, omit_defaults=True):
    """Anything that is sent."""


class Size(Message):
    """How much a guest's display can show."""

    columns: Count
    largest_board: tuple[Count, Count]


class Hello(Message):
    """A guest's first message. `identity` is the same each time that they join one game."""

    identity: str
    names: ForEachPerson[str]
    size: Size


class Ready(Message):
    """A guest in the lobby is ready, or no longer is."""

    ready: bool


class Turn(Message):
    """A steering key. `person` counts those at the guest's own keyboard."""

    person: Count
    way: Way


class Action(Message):
    """A press of an action key."""

    person: Count


class Ask(Message):
    """A request, which the host's screen may grant."""

    person: Count
    wish: Wish


class Claim(Message):
    """A guest's answer to whether they are the absent player named in `Standing.namesake`."""

    is_the_same: bool


class Pong(Message):
    """The answer to a Ping."""


class Ping(Message):
    """The host asks whether the guest is still there."""


class Replay(Message):
    """The latest round, as the text of a replay, for a guest who wants a GIF of it."""

    text: str


class Goodbye(Message):
    """Why the connection ends."""

    reason: str
    is_failure: bool = True


class Standing(Struct):
    """The state of the people at one guest's keyboard: their names, seats and readiness."""

    phase: GuestPhase
    names: ForEachPerson[str]
    seats: ForEachPerson[SeatNumber | None]
    ready: bool
    has_action_key: bool
    watching: Few[str]
    namesake: str  # an absent player who may be one of them
    is_strict: bool = False  # the direction lock remembers no second turn


class NewBoard(Struct):
    """An empty board, in place of the last."""

    width: BoardSide
    height: BoardSide
    wrap: bool
    scenery: str
    is_whole: bool
    panes: Few[tuple[Count, Count, Count, Count, str]] = ()


class Frame(Message):
    """What has changed in the host's View since the last frame."""

    tick: int
    standing: Standing | UnsetType = UNSET
    lobby_map: str | UnsetType | None = UNSET
    cues: Few[Cue] = ()
    board: NewBoard | UnsetType | None = UNSET
    tiles: tuple[tuple[Cell, Tile], ...] = ()
    header: Few[Span] | UnsetType = UNSET
    footer: Few[Span] | UnsetType = UNSET
    panel: Few[Few[Span]] | UnsetType = UNSET
    tags: Few[tuple[Cell, Span]] | UnsetType = UNSET
    caption: Few[Few[Span]] | UnsetType = UNSET
    banner: Few[Span] | UnsetType = UNSET
    layout: Layout | UnsetType = UNSET
    focus: Count | UnsetType = UNSET
    glide_ms: Count | UnsetType = UNSET
    keep_clear: Few[Cell] | UnsetType = UNSET
    colours: Annotated[tuple[Colour, ...], Meta(max_length=MAX_PLAYERS)] | UnsetType = UNSET
    offers: Few[Wish] | UnsetType = UNSET


FromGuest = Hello | Size | Ready | Turn | Action | Ask | Claim | Pong
FromHost = Frame | Ping | Replay | Goodbye
FROM_GUEST: msgspec.json.Decoder[FromGuest] = msgspec.json.Decoder(FromGuest)
FROM_HOST: msgspec.json.Decoder[FromHost] = msgspec.json.Decoder(FromHost)


def encode(message: Message) -> bytes:
    """Return a message as a line of JSON.

    Short messages are padded to one length. Encryption does not hide a message's length, which
    would otherwise show which key was pressed.
    """
    return msgspec.json.encode(message).ljust(PADDED_BYTES) + b"\n"


def decode(line: bytes, decoder: msgspec.json.Decoder[T]) -> T:
    try:
        return decoder.decode(line)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise FormatError("that is not a snakeduel message") from None
