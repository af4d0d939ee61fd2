"""The table of who plays: a row for each seat, and a column for each thing to choose."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial

from snakeduel.arena.items import has_action_key
from snakeduel.arena.rules import MODES
from snakeduel.evening.lineup import TEAMS, Lineup, can_form_teams
from snakeduel.evening.match_setup import rules_of
from snakeduel.input.keys import Controls
from snakeduel.match.person import COLOURS
from snakeduel.match.seat import HUMAN, REMOTE, Seat, shown_colours
from snakeduel.text import short_name
from snakeduel.ui.context import Context
from snakeduel.ui.menu import MenuItem, cycled
from snakeduel.ui.moves import Move
from snakeduel.view.view import BLANK, Line, Role, Span, swatch


class Column(Enum):
    """A column of the table of seats. The value is the column's heading and width."""

    PLAYER = "Player", 14
    COLOUR = "Colour", 8
    TEAM = "Team", 6
    HANDICAP = "Handicap", 26


NOTES = {
    Column.PLAYER: "Enter picks a name or a bot. Delete removes a seat.",
    Column.COLOUR: "Enter changes the colour. It is remembered for this player.",
    Column.TEAM: "Enter changes the team. Team-mates share a colour, and win together.",
    Column.HANDICAP: "Enter changes the help for this player. A bump turns you aside from a crash.",
}
ADJUSTS = "Whoever keeps losing gets more help. Enter sets a fixed handicap instead."
KEYS_COLUMNS = 19


class SeatRows:
    """The rows, and the column that the cursor is in."""

    def __init__(
        self, context: Context, lineup: Lineup, choose_player: Callable[[int], Move]
    ) -> None:
        self._context = context
        self._lineup = lineup
        self._choose_player = choose_player
        self._column = Column.PLAYER

    @property
    def _columns(self) -> list[Column]:
        columns = [Column.PLAYER, Column.COLOUR]
        if can_form_teams(self._lineup.seats):
            columns.append(Column.TEAM)
        return [*columns, Column.HANDICAP]

    def _heading(self) -> Line:
        titles = [Span(f" {c.value[0]}", Role.DIM, width=c.value[1]) for c in self._columns]
        if any(seat.handicap.adjusts for seat in self._lineup.handicapped):
            titles[-1] = titles[-1]._replace(text=" Handicap (adjusts itself)", role=Role.TITLE)
        return Span("", width=6), *titles, Span(" Keys", Role.DIM, width=KEYS_COLUMNS)

    def items(self, current: int, remarks: dict[str, Span]) -> list[MenuItem]:
        """Return a menu row for each seat, and a row to add a player if there is room.

        `current` is the seat that the cursor is on. `remarks` has words to show in place of a
        player's keys, such as "not ready", by the player's name.
        """
        seats = self._lineup.handicapped
        columns = self._columns
        if self._column not in columns:
            self._column = Column.PLAYER
        controls = Controls(self._context.settings, sum(seat.spec == HUMAN for seat in seats))
        labels = controls.labels_for(has_action_key(rules_of(self._context.preferences)))
        is_roomy = all(len(label) < KEYS_COLUMNS for label in labels)
        keys = iter(labels if is_roomy else controls.labels)
        items = []
        for index, seat in enumerate(seats):
            steering = Span(next(keys) if seat.spec == HUMAN else "bot", Role.DIM)
            last = remarks.get(seat.name, steering)
            cells = [self._cell(seats, index, column, index == current) for column in columns]
            cells.append(last._replace(text=f" {last.text}", width=KEYS_COLUMNS))
            change = partial(self._change, index)
            note = NOTES[self._column]
            if self._column is Column.PLAYER and seat.spec == REMOTE:
                note = "Enter lets you remove this guest, or have them watch instead of play."
            elif self._column is Column.HANDICAP and seat.handicap.adjusts:
                note = ADJUSTS
            row = (swatch(index), *cells)
            items.append(MenuItem(f"Seat {index + 1}", change, "", self._move, note, cells=row))
        items[:1] = [item._replace(heading=(BLANK, self._heading())) for item in items[:1]]
        if len(seats) < MODES[self._context.settings.mode].max_players:
            add = partial(self._choose_player, len(seats))
            items.append(
                MenuItem(
                    "Add a player",
                    add,
                    note="Add a person or a bot. Three or more players can form teams.",
                )
            )
        return items

    def _cell(
        self, seats: Sequence[Seat], index: int, column: Column, is_current_row: bool
    ) -> Span:
        seat = seats[index]
        role = Role.PLAYER
        if column is Column.PLAYER:
            text = short_name(seat.name)
        elif column is Column.COLOUR:
            text = COLOURS[(shown_colours(seats) or range(len(seats)))[index] % len(COLOURS)]
        elif column is Column.TEAM:
            text, role = ("none", Role.DIM) if seat.team is None else (str(seat.team), Role.TEXT)
        else:
            text = str(seat.handicap_in_play)
            role = Role.WARNING if seat.handicap_in_play else Role.DIM
        if is_current_row and column is self._column:
            role = Role.SELECTED
        return Span(f" {text}", role, index, column.value[1])

    def _move(self, by: int) -> None:
        self._column = cycled(self._columns, self._column, by)

    def _change(self, index: int) -> Move | None:
        lineup = self._lineup
        seat = self._lineup.seats[index]
        if self._column is Column.PLAYER:
            return self._choose_player(index)
        if self._column is Column.COLOUR:
            lineup.next_colour(index)
        elif self._column is Column.TEAM:
            lineup.set_team(index, cycled(TEAMS, seat.team, 1))
        else:
            lineup.next_handicap(index)
        return None
