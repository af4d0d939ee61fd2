"""What a screen shows, by meaning. Each display decides how that looks."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from snakeduel.arena.grid import Cell, GameMap
from snakeduel.terminal_size import terminal_size
from snakeduel.text import columns, printable, wrap
from snakeduel.view.board import Board


class Role(StrEnum):
    """What a piece of text is for."""

    TEXT = "text"
    DIM = "dim"
    TITLE = "title"
    LARGE = "large"  # in a banner: tall letters, in the colour of Span.player
    SELECTED = "selected"
    WARNING = "warning"
    PLAYER = "player"  # in the colour of Span.player
    KEYS = "keys"  # who or what steers Span.player
    SWATCH = "swatch"  # no text: a sample of Span.player's snake
    ITEM = "item"  # a sample of the item that the text names


class Span(NamedTuple):
    """A piece of text with one role."""

    text: str
    role: Role = Role.TEXT
    player: int = 0
    width: int = 0  # in columns, to line up tables; 0 is as wide as the text
    right: bool = False


Line = tuple[Span, ...]
BLANK: Line = ()


class Tag(NamedTuple):
    """A label centred on a cell of the board."""

    cell: Cell
    span: Span


class Layout(StrEnum):
    """How the parts of a view are arranged between its header and its footer.

    In every layout but BOARD, the board is a preview, which may be shown small.
    """

    BOARD = "board"  # the board is as large as it can be, and the panel is centred over it or alone
    LIST = "list"  # the panel is beside the board, and the caption is under the board
    RESULT = "result"  # from the top: the banner, the caption, the board and the panel
    GALLERY = "gallery"  # the same, for a board that needs the whole width
    CHOICE = "choice"  # the banner and the caption, and under them the panel beside the board
    TITLE = "title"  # the logo, then the panel beside any board, and then the caption


class View(NamedTuple):
    """All that a screen shows. `layout` says where each part goes."""

    header: Line = BLANK
    footer: Line = BLANK
    panel: tuple[Line, ...] = ()
    focus: int = 0  # the panel's line that must stay visible
    board: Board | None = None
    layout: Layout = Layout.BOARD
    caption: tuple[Line, ...] = ()  # it goes with a preview
    tags: tuple[Tag, ...] = ()
    keep_clear: tuple[Cell, ...] = ()  # cells that the panel should not cover
    takes_mouse: bool = False
    takes_shortcuts: bool = False  # Ctrl-Z, Ctrl-Y and Ctrl-S are keys, as in a paint program
    banner: Line = BLANK  # a large heading
    glide_ms: int = 0  # how long until the snakes move again, while they are moving
    # Each player's index into COLOURS, plus 8 for a light shade or 16 for a dark one. If it is
    # empty, each has the colour of their seat.
    colours: tuple[int, ...] = ()
    clipboard: str = ""  # to be copied, once
    offers: tuple[str, ...] = ()  # for guests: what they can ask for here, out of `Wish`
    header_for: Callable[[int], Line] | None = None  # for guests: the header to fit their columns

    @property
    def has_preview(self) -> bool:
        return self.board is not None and self.layout is not Layout.BOARD

    @property
    def overlay(self) -> tuple[object, ...]:
        """All that decides what is drawn over or beside the board."""
        return (
            self.panel,
            self.focus,
            self.caption,
            self.tags,
            self.keep_clear,
            self.layout,
            self.banner,
        )

    def needs_new_layout(self, old: "View") -> bool:
        """Return whether a display must arrange this view afresh, after showing `old`.

        A preview's place depends on the panel, so any view with a preview needs that, and so does
        the view after it. The exception is a moving preview whose overlay has not changed.
        """
        is_moving = self.glide_ms and self.overlay == old.overlay
        return (self.has_preview or old.has_preview) and not is_moving


class DisplaySize(NamedTuple):
    """How much a display can show."""

    columns: int = 80
    rows: int = 24
    comfortable_board: tuple[int, int] = (40, 22)  # the largest board that looks its best
    largest_board: tuple[int, int] = (80, 44)
    in_pixels: bool = False
    # Keys report their position, so the number pad works with Num Lock off.
    knows_key_places: bool = False

    def fits(self, board: Board | GameMap) -> bool:
        return board.width <= self.largest_board[0] and board.height <= self.largest_board[1]


def line(text: str, role: Role = Role.TEXT) -> Line:
    return (Span(text, role),)


def swatch(player: int) -> Span:
    return Span("", Role.SWATCH, player, width=3)


def hints(*parts: str) -> Line:
    return line(" · ".join(filter(None, parts)), Role.DIM)


@lru_cache(maxsize=8)
def fitted(footer: Line, width: int) -> Line:
    """Return the footer without the hints that do not fit.

    Hints go from the right, but the very last one stays, since it says how to leave the screen.
    """
    while line_columns(footer) > width and footer[-1].role is Role.DIM and " · " in footer[-1].text:
        *parts, _, last = footer[-1].text.split(" · ")
        footer = *footer[:-1], footer[-1]._replace(text=" · ".join((*parts, last)))
    return footer


def wrapped(text: str, width: int, role: Role = Role.TEXT) -> list[Line]:
    return [line(part, role) for part in wrap(printable(text), width)]


def line_columns(spans: Line) -> int:
    return sum([span.width or columns(span.text) for span in spans])


def padded(spans: Line, width: int) -> Line:
    """Return the line at this width, so that centred lines start in the same column."""
    gap = width - line_columns(spans)
    return (*spans, Span("", width=gap)) if gap > 0 else spans


def scrolled(lines: Sequence[Line], focus: int, rows: int) -> Sequence[Line]:
    """The lines to show when only `rows` fit. Blank lines are the first to go."""
    if len(lines) > rows:
        focus = sum(map(bool, lines[:focus]))
        lines = [spans for spans in lines if spans]
    first = max(0, min(focus - rows // 2, len(lines) - rows))
    return lines[first : first + max(0, rows)]


def too_small(board: Board, size: DisplaySize) -> list[Line]:
    """Say what size a board needs."""
    if size.in_pixels:
        text = f"The screen is too small for a board of {board.width}x{board.height}."
    else:
        width, height = terminal_size(board.width, board.height, half_blocks=True)
        text = f"Too small: this map needs {width}x{height}, not {size.columns}x{size.rows}."
    return wrapped(text, size.columns - 2, Role.WARNING)
