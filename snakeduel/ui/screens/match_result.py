"""The end of a match: one headline, the winner's snake, the rounds, and one menu."""

from functools import cached_property, partial

from snakeduel.evening.lessons import HANDICAP
from snakeduel.evening.series import Offer
from snakeduel.input.keys import Key
from snakeduel.input.pointer import Pointer
from snakeduel.match.handicap import FIRST_OFFER, STEPS
from snakeduel.match.seat import REMOTE, sides_of
from snakeduel.text import listed, minutes, short_name
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.menu import Menu, MenuItem
from snakeduel.ui.moves import (
    Begin,
    Move,
    NamePlayers,
    PickCard,
    ShowRivalry,
    ShowRounds,
    WatchKill,
)
from snakeduel.ui.screens.result import ResultScreen
from snakeduel.ui.screens.round_list import round_items
from snakeduel.view.awards import awards
from snakeduel.view.board import Board
from snakeduel.view.commentary import handicap_news, winning
from snakeduel.view.still_life import parade_of, trophy_of
from snakeduel.view.tables import round_rows, standings
from snakeduel.view.view import BLANK, Line, Role, Span, View, hints, line, wrapped

GUESTS_COLUMNS = 74


class MatchResult(ResultScreen):
    """The result of a match, with a menu of what to do next.

    Outside a cup, the rounds are the first rows of the menu, and Enter on a round replays it.
    """

    def __init__(self, context: Context, live: LiveMatch) -> None:
        super().__init__(context, live)
        match = self.match
        self._has_rounds = bool(match.scoring.round_name(match.round_number))
        self._lists_rounds = self._has_rounds and not match.is_cup
        self._first_action = len(match.recaps) if self._lists_rounds else 0
        self.menu = Menu(self._items, self._above)
        self.menu.cursor = self._first_action
        self._record = ""
        is_a_kill = match.winners and live.picture.crashes and match.has_people
        self._has_a_kill_to_show = bool(is_a_kill and match.venue.offers_more)

    def _items(self) -> list[MenuItem]:
        match = self.match
        series = self.live.series
        rounds = []
        if self._lists_rounds:
            rounds = round_items(match, self.menu.cursor, self.context.size.columns)
        again = "Play again" if match.scoring.is_solitary else "Rematch"
        keys = dict(zip(self.live.people, self.live.controls.labels, strict=True))
        if changes := series.rotation.changes(match):
            again = "Next up: " + listed([f"{short_name(n)} on {keys[at]}" for n, at in changes])
        items = [*rounds, MenuItem(again, self._rematch, heading=(BLANK,) if rounds else ())]
        for offer in filter(None, (series.offer(), series.cup_offer())):
            items.append(MenuItem(offer.words, partial(self._take, offer)))
        if match.is_cup and match.recaps:
            items.append(MenuItem("Watch a round", partial(ShowRounds, self.live)))
        elif match.venue.offers_more:
            items.append(self._picking())
        if self._record:
            items.append(MenuItem("The rivalry", partial(ShowRivalry, self.live)))
        if match.can_be_saved and self.live.unnamed_people:
            items.append(MenuItem("Name the players", partial(NamePlayers, self.live)))
        return [*items, MenuItem(match.venue.way_back.title(), self.leave)]

    def _picking(self) -> MenuItem:
        """Return the menu row for picking the next map.

        The person who did worst picks. If that is a guest who has left, or there is no such person,
        the people at this keyboard pick.
        """
        lobby = self.context.lobby
        seat = self.live.series.picker()
        if seat is not None:
            loser = self.match.seats[seat]
            if loser.spec != REMOTE or (lobby and lobby.guest_called(loser.name)):
                label = f"{short_name(loser.name)} picks a map"
                return MenuItem(label, partial(PickCard, self.live, [seat]))
        return MenuItem("Pick a map", partial(PickCard, self.live, self.live.people))

    def _rematch(self) -> Move:
        return Begin(self.live.rematch())

    def _take(self, offer: Offer) -> Move:
        offer.take()
        return Begin(self.live.following())

    def shown(self) -> Move | None:
        # The record is read on each return here, since the players may have just been named.
        self._record = self.live.series.record(self.context.scores(self.match.seats))
        self.menu.cursor = min(self.menu.cursor, self._first_action)
        return None if self.live.series.match is self.match else Begin(self.live.following())

    @property
    def is_showing_the_death(self) -> bool:
        return super().is_showing_the_death or self._has_a_kill_to_show

    def after_tick(self) -> Move | None:
        if not self.burst.is_over or not self._has_a_kill_to_show:
            return None
        self._has_a_kill_to_show = False
        return WatchKill(self.live)

    def leave(self) -> Move | None:
        self.live.series.move_rotation_on()
        return super().leave()

    def closing(self) -> str:
        self.live.series.move_rotation_on()
        return super().closing()

    def go_on(self) -> Move | None:
        return self.menu.choose()

    def key(self, key: Key) -> Move | None:
        turn = self.live.controls.turn(key)
        name = turn[1].word if turn else key.name
        if self.live.controls.actor(key) is not None:
            return self.menu.choose()
        if name in ("up", "down", "home", "end"):
            self.menu.move(name)
        return super().key(key)

    def only_moves(self, key: Key) -> bool:
        return super().only_moves(key) or self.live.controls.turn(key) is not None

    def point(self, pointer: Pointer) -> Move | None:
        return self.menu.choose() if self.menu.point_at(pointer) and not pointer.is_right else None

    @cached_property
    def _parade(self) -> Board:
        match = self.match
        if match.is_cup and match.winners:
            return trophy_of(match.winners)
        return parade_of(match.winners or range(len(match.seats)), match.winners)

    def _banner(self) -> Line:
        match = self.match
        if match.scoring.is_solitary:
            return line(f"Score {match.arena.snakes[0].points}", Role.LARGE)
        if not match.winners:
            return line("A draw", Role.TITLE)
        winner = match.winners[0]
        scores = match.scoring.scores(match)
        spans = [Span(winning(match.winners, match.shown_names), Role.LARGE, winner)]
        sides = sorted(sides_of(match.seats), key=lambda leader: -scores[leader])
        for place, leader in enumerate(sides if self._has_rounds else ()):
            gap = Span("-" if place else "  ", Role.LARGE, winner)
            spans += gap, Span(str(scores[leader]), Role.LARGE, leader)
        return tuple(spans)

    def _solo_lines(self) -> list[Line]:
        arena = self.match.arena
        lines = [line(f"Length {len(arena.snakes[0].body)} · {minutes(arena.clock_ms)}")]
        if rank := self.context.records.rank_of(self.match):
            lines.append(line(f"Number {rank} in the top ten", Role.TITLE))
        elif self.match.had_handicap:
            lines.append(line("A run with a handicap does not enter the top ten", Role.DIM))
        return [*self.story, *lines]

    def _caption(self) -> list[Line]:
        match = self.match
        rotation = self.live.series.rotation
        if match.scoring.is_solitary:
            return self._solo_lines()
        lines = [line(self._record, Role.TITLE)] if self._record else []
        if match.is_cup and match.winners:
            champion = f"{winning(match.winners, match.shown_names)} the cup!"
            lines.insert(0, (Span(champion, Role.PLAYER, match.winners[0]),))
        for award, seat, why in awards(match):
            name = Span(match.shown_names[seat], Role.PLAYER, seat)
            lines.append((Span(f"★ {award}: ", Role.TITLE), name, Span(f", {why}")))
        if rotation.waiting:
            table = (f"{short_name(name)} {won} of {n}" for name, won, n in rotation.table(match))
            lines += wrapped(f"Matches won: {', '.join(table)}", self.context.size.columns - 4)
        return [*lines, *handicap_news(match), *self.troubles()]

    def _lesson(self) -> list[Line]:
        """Explain a handicap that is on offer, to someone who has never had one."""
        offer = self.live.series.offer()
        is_new = offer and offer.helped in self.live.unaware_of(HANDICAP)
        return [line(STEPS[FIRST_OFFER].explanation, Role.DIM)] if is_new else []

    def _above(self) -> list[Line]:
        is_on_points = not (self._has_rounds or self.match.scoring.is_solitary)
        return [*standings(self.match), BLANK] if is_on_points else []

    def result(self) -> View:
        view = self.menu.view(leaving="", with_note=False)
        onward = "Enter choose"
        if self.menu.cursor < self._first_action:
            onward = "Enter watch" if self.match.recaps[self.menu.cursor].recording else ""
        return view._replace(
            panel=(*view.panel, *self._lesson()),
            footer=hints("↑↓ move", onward, *self.other_keys),
            banner=self._banner(),
            caption=tuple(self._caption()),
            board=self._parade,
        )

    def guest_panel(self, view: View) -> View:
        rounds = (
            round_rows(self.match, GUESTS_COLUMNS)[-10:] if self._lists_rounds else self._above()
        )
        return view._replace(panel=(*rounds, *self.guest_news()), focus=0) if view.banner else view
