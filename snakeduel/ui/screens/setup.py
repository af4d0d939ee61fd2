"""Match set-up: who plays, the mode and the map."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from snakeduel.arena.grid import GameMap
from snakeduel.arena.rules import MODES
from snakeduel.errors import UserError
from snakeduel.evening.lineup import NOBODY, Lineup, LocalLineup
from snakeduel.evening.match_setup import CUP, game_of, map_choice, summary_of
from snakeduel.input.keys import Key
from snakeduel.match.seat import shown_colours
from snakeduel.text import listed
from snakeduel.ui.menu import MenuItem, MenuScreen, mode_item
from snakeduel.ui.moves import MoreOptions, Move, NewMatch, PickPlayer
from snakeduel.ui.screens.match_options import Options, map_item, rounds_items
from snakeduel.ui.screens.seat_rows import SeatRows
from snakeduel.view.board import Board
from snakeduel.view.view import BLANK, Layout, Span, View

UNLISTED_MODES = ("arcade", "battlesnake")  # unless the settings or a flag name one


class Setup(MenuScreen):
    """Chooses the next match. A hosted lobby is this screen with guests in it."""

    title = "Match set-up"
    has_queue = True
    modes: Collection[str] = MODES

    _shown_for: object = None
    _game_map: GameMap | None = None
    _board = Board(0, 0)

    def shown(self) -> None:
        self._shown_for = None  # the map may have been edited
        self.lineup.forget_scores()

    @property
    def players(self) -> int:
        """How many snakes the map will be made for."""
        return len(self.lineup.seats)

    @property
    def coming_map(self) -> GameMap | None:
        context = self.context
        choice = map_choice(context.settings)
        size = context.map_chooser.size
        wanted = choice, self.players, context.preferences.coming_seed, size
        if wanted != self._shown_for:
            self._shown_for = wanted
            self._game_map = None
            self._board = Board(0, 0)
            with suppress(UserError):  # Start will say what is wrong with it
                self._game_map = context.coming_map(choice, self.players)
                self._board = Board.of_map(
                    replace(self._game_map, spawns=self._game_map.spawns[: self.players])
                )
        return self._game_map

    def view(self) -> View:
        view = super().view()
        if self.prompt or not self.coming_map:
            return view
        return view._replace(board=self._board, layout=Layout.LIST)

    @cached_property
    def lineup(self) -> Lineup:
        return LocalLineup(self.context)

    @cached_property
    def _rows(self) -> SeatRows:
        return SeatRows(self.context, self.lineup, self.choose_player)

    @property
    def colours(self) -> tuple[int, ...]:
        return shown_colours(self.lineup.seats)

    def choose_player(self, index: int) -> Move:
        return PickPlayer(self.lineup, index)

    def remarks(self) -> dict[str, Span]:
        return {}

    def _modes(self) -> list[str]:
        first = self.context.preferences.first_mode
        modes = [mode for mode in self.modes if mode == first or mode not in UNLISTED_MODES]
        return [modes[0], CUP, *modes[1:]]

    def items(self) -> list[MenuItem]:
        context = self.context
        more = partial(MoreOptions, self.has_queue)
        options = [item.label for item in Options(context, self.has_queue).items()[:-1]]
        return [
            MenuItem("Start", self.start, note=summary_of(game_of(context.settings))),
            *self._rows.items(self.menu.cursor - 1, self.remarks()),
            mode_item(context, self._modes())._replace(heading=(BLANK,)),
            map_item(context, self.lineup.seats, self.coming_map),
            *rounds_items(context),
            MenuItem("More options", more, note=f"{listed(options).capitalize()}."),
        ]

    def key(self, key: Key) -> Move | None:
        seat = self.menu.cursor - 1
        if (
            key.name in ("delete", "backspace")
            and seat >= 0
            and NOBODY in self.lineup.choices(seat)
        ):
            question = f"Remove the seat of {self.lineup.seats[seat].name}?"
            self.confirm(question, partial(self._remove_seat, seat))
        mode = self.context.settings.mode
        move = super().key(key)
        if mode != self.context.settings.mode:  # it may have more seats or fewer, above its row
            self.menu.cursor = [item.label for item in self.items()].index("Mode")
        return move

    def _remove_seat(self, seat: int) -> None:
        if NOBODY in self.lineup.choices(seat):  # guests may have come and gone meanwhile
            self.lineup.give(seat, NOBODY)

    def start(self) -> Move | None:
        return NewMatch(self.context.settings)
