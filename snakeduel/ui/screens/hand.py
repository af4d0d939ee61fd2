"""The picture of a hand of cards, in which the marked game plays itself."""

from collections.abc import Sequence

from snakeduel.evening.cards import Card
from snakeduel.evening.starts import for_first_round
from snakeduel.input.pointer import Pointer
from snakeduel.match.seat import Seat
from snakeduel.text import clip
from snakeduel.ui.demo import Demo
from snakeduel.ui.menu import row_start
from snakeduel.view.gallery import Gallery, gallery_size
from snakeduel.view.view import BLANK, DisplaySize, Layout, Line, Role, Span, Tag, View

NAME_COLUMNS = 24
HEAD_START = 14  # ticks, so that even a still card shows snakes that are on their way
SMALLEST_TILE = 8  # pixels
ROWS_OF_TEXT = 10  # the rows that a terminal needs for the score and the words


def _fits(size: DisplaySize, width: int, height: int) -> bool:
    if size.in_pixels:
        across, down = size.largest_board
        return SMALLEST_TILE * width <= across and 2 * SMALLEST_TILE * height <= down
    return width <= size.largest_board[0] and height + 2 * ROWS_OF_TEXT <= size.largest_board[1]


class Hand:
    """Draws the cards: all their maps if they fit, or else the marked map beside a list."""

    def __init__(self, seats: Sequence[Seat], names_the_game: bool) -> None:
        self._seats = seats
        self._names_the_game = names_the_game
        self._cards: Sequence[Card] = ()
        self._marked = 0
        self._demos: dict[str, Demo] = {}  # by the card's title
        self._gallery: Gallery | None = None

    def show(self, cards: Sequence[Card], marked: int) -> None:
        self._cards = cards
        self._marked = marked
        self._demos = {card.title: self._demo_of(card) for card in cards}

    def _demo_of(self, card: Card) -> Demo:
        if demo := self._demos.get(card.title):
            return demo
        demo = Demo(card.rules, for_first_round(card.map, self._seats), self._seats)
        for _ in range(HEAD_START):
            demo.advance()
        demo.board.changes.clear()
        return demo

    def advance(self) -> None:
        self._demos[self._cards[self._marked].title].advance()

    def _name(self, place: int) -> Span:
        card = self._cards[place]
        name = card.title if self._names_the_game else card.map.name
        return Span(clip(name, NAME_COLUMNS), Role.SELECTED if place == self._marked else Role.TEXT)

    def place_under(self, pointer: Pointer, size: DisplaySize) -> int | None:
        """Return the place in the hand of the card that the pointer is over."""
        boards = [demo.board for demo in self._demos.values()]
        if not self._gallery or not _fits(size, *gallery_size(boards)):
            if pointer.line is not None:
                return pointer.line // 2  # each name has a blank line under it
            return self._marked if pointer.cell else None
        for place, pane in enumerate(self._gallery.board.panes):
            if pointer.cell and pane.left <= pointer.cell[0] < pane.right:
                return place
        return None

    def view(self, size: DisplaySize) -> View:
        boards = [demo.board for demo in self._demos.values()]
        places = range(len(boards))
        if not _fits(size, *gallery_size(boards)):
            rows: list[Line] = []
            for place in places:
                name = self._name(place)._replace(width=NAME_COLUMNS + 1)
                rows += (row_start(place == self._marked), name), BLANK
            return View(panel=tuple(rows[:-1]), board=boards[self._marked], layout=Layout.CHOICE)
        if not self._gallery or self._gallery.boards != boards:
            self._gallery = Gallery(boards)
        self._gallery.follow()
        tags = []
        for place in places:
            name = self._name(place)
            text = f"► {name.text}" if place == self._marked else name.text
            role = Role.TITLE if place == self._marked else Role.DIM
            tags.append(Tag(self._gallery.label_cell(place), Span(text, role)))
        return View(board=self._gallery.board, tags=tuple(tags), layout=Layout.GALLERY)
