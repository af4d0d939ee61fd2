"""A guest who has lost picks the next map, while everyone looks on."""

from collections.abc import Callable

from snakeduel.errors import UserError
from snakeduel.input.keys import Key
from snakeduel.lobby.state import Wish
from snakeduel.picture.board import Board
from snakeduel.picture.view import Role, Span, View, hints
from snakeduel.text import clip
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.moves import Go, Move
from snakeduel.ui.screen import Screen


class GuestPick(Screen):
    """Shows one map at a time, of those that fit every screen. The host can only cancel."""

    def __init__(
        self, context: Context, live: LiveMatch, seat: int, tell: Callable[[str], None]
    ) -> None:
        super().__init__(context)
        self._match, self._seat, self._tell = live.match, seat, tell
        self._maps = context.map_chooser.all_that_fit(len(live.match.seats))
        if not self._maps:
            raise UserError("No map fits everyone's screen.")
        names, played = [game_map.name for _, game_map in self._maps], live.match.arena.map.name
        self._show(names.index(played) if played in names else 0)

    @property
    def colours(self) -> tuple[int, ...]:
        return self._match.recording.colours

    def _show(self, place: int) -> None:
        self._place = place % len(self._maps)
        self._board = Board.of_map(self._maps[self._place][1], spawns=False)

    def refreshed(self) -> Move | None:
        lobby = self.context.lobby
        if not lobby or all(person.seat != self._seat for person in lobby.people_here):
            return Go.BACK  # they have left
        for wish in (wish for person, wish in lobby.take_wishes() if person.seat == self._seat):
            if wish is Wish.ONWARD:
                self._tell(self._maps[self._place][0])
                return Go.BACK
            self._show(self._place + {Wish.NEXT: 1, Wish.PREVIOUS: -1}.get(wish, 0))
        return None

    def key(self, key: Key) -> Move | None:
        return Go.BACK if key.name == "escape" else None

    def _view(self, keys: str) -> View:
        who = Span(f"{self._match.shown_names[self._seat]} picks", Role.PLAYER, self._seat)
        name = Span(f"  ‹ {clip(self._maps[self._place][1].name, 20)} ›  ", Role.TITLE)
        footer = who, name, *hints(f"{self._place + 1} of {len(self._maps)}", keys)
        return View(footer=footer, board=self._board)

    def view(self) -> View:
        return self._view("Esc cancel")

    def guest_view(self) -> View:
        return self._view("←→ look · Enter chooses")
