"""The lobby, as the host and the guests see it."""

from collections.abc import Sequence
from functools import partial

from snakeduel.arena.rules import VERSUS_MODES
from snakeduel.evening.lineup import TEAMS, can_form_teams
from snakeduel.evening.lobby.hosted_lineup import HostedLineup
from snakeduel.evening.lobby.state import LOBBY_WISHES, LobbyState, Visitor, Wish
from snakeduel.evening.match_setup import game_of, map_label, rules_of, summary_of, versus_mode
from snakeduel.input.keys import Key
from snakeduel.match.seat import HUMAN, REMOTE, Seat, leaders_of
from snakeduel.settings.table import Settings
from snakeduel.text import listed, short_name
from snakeduel.ui.context import Context
from snakeduel.ui.menu import MenuItem, MenuScreen, cycled
from snakeduel.ui.moves import Go, ManageGuest, Move, NewMatch
from snakeduel.ui.screens.setup import Setup
from snakeduel.view.commentary import handicaps_in_words
from snakeduel.view.view import BLANK, Line, Role, Span, View, line, swatch, wrapped


class Lobby(Setup):
    """The host chooses the game while guests arrive."""

    leaving = "Esc close"
    has_queue = False
    modes = VERSUS_MODES

    def __init__(self, context: Context, lobby: LobbyState) -> None:
        super().__init__(context)
        self.lineup = HostedLineup(context, lobby)
        self._lobby = context.lobby = lobby
        self._cursor_label = "Start"
        context.preferences.override({"mode": versus_mode(context.settings)})

    def above(self) -> list[Line]:
        lobby = self._lobby
        invitation = (
            Span("Join at ", Role.DIM),
            Span(lobby.address, Role.TITLE),
            Span(" with the code ", Role.DIM),
            Span(lobby.code, Role.TITLE),
        )
        lines: list[Line] = [invitation]
        if ssh := lobby.ssh:
            lines.append(
                (
                    Span("or run ", Role.DIM),
                    Span(ssh.command, Role.TITLE),
                    Span(" with the code as the password", Role.DIM),
                )
            )
            lines.append(line(f"This host's key is {ssh.fingerprint or '…'}", Role.DIM))
        lines += wrapped(lobby.trouble, self.context.size.columns - 6, Role.WARNING)
        news = lobby.news.text
        if tries := lobby.wrong_codes.total():
            addresses = listed([address for address, _ in lobby.wrong_codes.most_common(2)])
            news = f"{'A wrong code' if tries == 1 else f'{tries} wrong codes'} from {addresses}"
        if trouble := self._too_small:
            advice = "Pick a smaller map, or choose Bench on their seat."
            return [*lines, line(trouble, Role.WARNING), line(advice, Role.WARNING)]
        return [*lines, line(news, Role.WARNING)]

    @property
    def _too_small(self) -> str:
        """Return a sentence about any guest who could not see the chosen map, or ""."""
        lobby = self._lobby
        lobby.game_map = self.coming_map
        names = [seat.name for seat in lobby.seats()]
        return lobby.who_cannot_see(lobby.game_map, names) if lobby.game_map else ""

    @property
    def _asks_to_start(self) -> bool:
        asked = self.context.confirmation
        return bool(asked and asked.act == self._start_anyway)

    def shown(self) -> None:
        super().shown()
        self.refreshed()

    @property
    def players(self) -> int:
        rules = rules_of(self.context.preferences)
        return max(2, len(self._lobby.seats()) + self._lobby.empty_seats(rules))

    def guest_view(self) -> View:
        news = self._too_small or self._lobby.news.text
        unready = self._lobby.not_ready
        if self._asks_to_start and unready:
            news = f"The host wants to start, and is waiting for {listed(unready)}."
        return lobby_view(self._lobby, self.lineup.handicapped, self.context.settings, news)

    def refreshed(self) -> None:
        if self._asks_to_start and not self._lobby.not_ready:
            self.context.confirmation = None
        labels = [item.label for item in self.items()]
        if labels.count(self._cursor_label) == 1:  # rows come and go with the guests
            self.menu.cursor = labels.index(self._cursor_label)
        for person, wish in self._lobby.take_wishes():
            seats = self.lineup.seats
            for index in (n for n, seat in enumerate(seats) if seat.name == person.name):
                # A team wears its first player's colour, which is not another guest's to change.
                if wish is Wish.COLOUR and leaders_of(seats)[index] == index:
                    self.lineup.next_colour(index)
                elif wish is Wish.TEAM:
                    self.lineup.set_team(index, cycled(TEAMS, seats[index].team, 1))

    def choose_player(self, index: int) -> Move:
        seats = self.lineup.seats
        if index < len(seats) and seats[index].spec == REMOTE:
            return ManageGuest(self._lobby, seats[index].name)
        return super().choose_player(index)

    def items(self) -> list[MenuItem]:
        lobby = self._lobby
        note = "Anyone with an ssh client can then join, with nothing to install."
        ssh = MenuItem("Guests by ssh", None, "on" if lobby.ssh else "off", self._switch_ssh, note)
        watchers = [
            MenuItem(short_name(name), partial(ManageGuest, lobby, name), "is watching")
            for name in _watchers(lobby)
        ]
        return [*super().items(), ssh, *watchers]

    def _switch_ssh(self, _by: int) -> None:
        lobby = self._lobby
        switch = partial(self.context.network.let_ssh_in, not lobby.ssh)
        if lobby.ssh and lobby.guests:
            self.confirm(
                "Turn ssh off?", switch, "Any guests who joined by ssh will be disconnected."
            )
        else:
            switch()

    def remarks(self) -> dict[str, Span]:
        guests = (seat for seat in self.lineup.seats if seat.spec == REMOTE)
        return {seat.name: _state(self._lobby, seat) for seat in guests}

    def start(self) -> Move | None:
        # This raises if there are too few players, which is reported before anyone is "not ready".
        self._lobby.match_seats(rules_of(self.context.preferences), self.context.settings)
        if self._too_small:  # the lines above the menu say so, and what to do
            return None
        if unready := self._lobby.not_ready:
            self.confirm("Start anyway?", self._start_anyway, f"Not ready: {listed(unready)}.")
            return None
        return self._start_anyway()

    def _start_anyway(self) -> Move:
        return NewMatch(self.context.settings)

    def key(self, key: Key) -> Move | None:
        move = super().key(key)
        items = self.items()
        self._cursor_label = items[min(self.menu.cursor, len(items) - 1)].label
        return move

    def escape(self) -> Move | None:
        if not self._lobby.guests:
            return self._close()
        self.confirm("Close the game?", self._close, "The guests will be disconnected.")
        return None

    def _close(self) -> Move:
        self.context.network.hang_up()
        self.context.lobby = None
        return Go.BACK


class GuestMenu(MenuScreen):
    """What the host can do about one guest."""

    def __init__(self, context: Context, lobby: LobbyState, name: str) -> None:
        super().__init__(context)
        self._lobby = lobby
        self.title = name

    def items(self) -> list[MenuItem]:
        person = next((p for p in self._lobby.people_here if p.name == self.title), None)
        if not person:
            return [MenuItem("Back", Go.BACK, note="They have left.")]
        bench = MenuItem(
            "Bench",
            partial(self._bench, person),
            note="This guest gives up their seat and watches, so need not be ready.",
        )
        if person.is_benched:
            bench = bench._replace(
                label="Give a seat", note="This guest plays again, if a seat is free."
            )
        note = "Everyone at their keyboard is sent away, and cannot come back under that name."
        return [bench, MenuItem("Remove", self._remove, note=note), MenuItem("Back", Go.BACK)]

    def _bench(self, person: Visitor) -> Move:
        person.is_benched = not person.is_benched
        return Go.BACK

    def _remove(self) -> Move:
        if guest := self._lobby.guest_called(self.title):
            guest.removed = True
        return Go.BACK


NARROW = 32  # the width of a guest's list of players, which leaves room for the map


def _watchers(lobby: LobbyState) -> list[str]:
    seated = {seat.name for seat in lobby.seats()}
    return [person.name for person in lobby.people_here if person.name not in seated]


def _state(lobby: LobbyState, seat: Seat) -> Span:
    if seat.name in lobby.not_ready:
        return Span("not ready", Role.WARNING)
    return Span("host" if seat.spec == HUMAN else "bot" if seat.is_bot else "ready", Role.DIM)


def _seat_line(lobby: LobbyState, index: int, seat: Seat) -> Line:
    return (
        swatch(index),
        Span(short_name(seat.name), Role.PLAYER, index, 13),
        _state(lobby, seat)._replace(width=10),
        Span("" if seat.team is None else f"team {seat.team}", width=7),
    )


def lobby_view(lobby: LobbyState, seats: Sequence[Seat], settings: Settings, news: str) -> View:
    """What guests see until the match starts."""
    game = game_of(settings)
    about = wrapped(f"{game.title()} on {map_label(settings, lobby.game_map)}", NARROW)
    about += wrapped(summary_of(game), NARROW, Role.DIM)
    people = [_seat_line(lobby, index, seat) for index, seat in enumerate(seats)]
    people += wrapped(handicaps_in_words(seats), NARROW, Role.TITLE)
    if watchers := _watchers(lobby):
        people += wrapped(f"Watching: {listed(watchers)}", NARROW, Role.DIM)
    people += wrapped(news, NARROW, Role.WARNING)
    offers = LOBBY_WISHES if can_form_teams(seats) else (Wish.COLOUR,)
    return View(panel=(line("Lobby", Role.TITLE), BLANK, *about, BLANK, *people), offers=offers)
