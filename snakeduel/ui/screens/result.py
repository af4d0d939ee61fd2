"""The end of a round. No steering key moves on, so a late one cannot hide the result."""

from abc import abstractmethod

from snakeduel.evening.cards import has_a_second_leg_due, pickers_of_round
from snakeduel.evening.lobby.state import Wish
from snakeduel.input.keys import HOLD_KEYS, Key
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.moves import Begin, Go, Move, PickCard, WatchCrash
from snakeduel.ui.screens.match_screen import MatchScreen
from snakeduel.view.commentary import (
    explanations,
    handicap_news,
    match_point,
    score_banner,
    verdict,
)
from snakeduel.view.effects import FRAME_MS, Burst
from snakeduel.view.tables import has_places, places
from snakeduel.view.view import BLANK, Layout, Line, Role, View, hints, line, wrapped

NEXT_ROUND_MS = 2000  # from when the result is shown
CLOCK_MS = 200
IDLE_CUP_ROUNDS = 3  # a cup stops going on by itself after this many rounds with no key pressed


class ResultScreen(MatchScreen):
    """The crash, and then a banner over a small board, with who won and why."""

    def __init__(self, context: Context, live: LiveMatch) -> None:
        super().__init__(context, live)
        self._has_replayed = False
        self._kept_as = ""
        self.burst = Burst(live.picture)
        live.finish_round()

    @property
    def is_ready(self) -> bool:
        return not self.is_showing_the_death

    @property
    def is_menu(self) -> bool:
        return self.is_ready

    @property
    def page(self) -> object:
        return self.is_showing_the_death

    @property
    def period(self) -> int | None:
        return FRAME_MS if self.is_showing_the_death else None

    def tick(self, elapsed_ms: int) -> None:
        self.burst.advance()

    @property
    def offers(self) -> tuple[Wish, ...]:
        """What guests can ask for. Each result allows one replay, so they cannot stall."""
        if self.is_showing_the_death:
            return ()
        return (Wish.ONWARD,) if self._has_replayed else (Wish.ONWARD, Wish.REPLAY)

    def refreshed(self) -> Move | None:
        wishes = self.take_wishes(Wish.ONWARD, "for a rematch" if self.match.over else "to go on")
        if Wish.REPLAY in wishes and Wish.REPLAY in self.offers:
            self._has_replayed = True
            return WatchCrash(self.live, asked_by=wishes[Wish.REPLAY])
        return None

    @abstractmethod
    def go_on(self) -> Move | None: ...

    def leave(self) -> Move | None:
        self.live.leave()
        return Go.BACK

    def key(self, key: Key) -> Move | None:
        if key.name == "enter":
            return self.go_on()
        if key.name == "k" and self._can_keep_map:
            self._kept_as = self.context.store.maps.keep(self.match.recording.map)
        if self.is_for_steering(key):
            return None
        if "r" in (key.name, key.position):  # on Colemak, the key that types R steers
            return WatchCrash(self.live)
        if key.name == "g":
            self.context.gifs.make(
                self.match.recording, self.match.arena.tick, self.context.settings.theme
            )
        if key.name == "escape" or (key.name == "q" and not self.match.venue.offers_more):
            return self.leave()
        if key.name == "q" and not self.match.venue.leaving_warning:
            return Go.QUIT
        if key.name == "q":
            self.confirm("Quit?", lambda: Go.QUIT, self.match.venue.leaving_warning)
        return None

    def troubles(self) -> list[Line]:
        width = self.context.size.columns - 8
        lines = []
        for seat, trouble in self.match.round.troubles.items():
            lines += wrapped(f"{self.match.shown_names[seat]} {trouble}", width, Role.WARNING)
        if lines and not self.match.venue.is_shown_to_guests:
            lines += wrapped(f"Logs are in {self.context.store.log_folder}", width, Role.DIM)
        return lines

    @property
    def story(self) -> list[Line]:
        """How the latest round ended."""
        told = self.deaths + explanations(self.match.arena, self.match.shown_names)
        return [*map(line, told), *self.troubles()]

    @property
    def _can_keep_map(self) -> bool:
        config = self.match.config
        is_chosen_map = not config.cup or self.match.round_number == 1
        return config.map_choice in ("random", "daily") and is_chosen_map

    @property
    def other_keys(self) -> tuple[str, ...]:
        keeping = f"kept as {self._kept_as}" if self._kept_as else "K keep map"
        way_back = f"Esc {self.match.venue.way_back}"
        return keeping if self._can_keep_map else "", "R replay", "G GIF", way_back

    @abstractmethod
    def result(self) -> View:
        """Return the banner, the caption, the panel and the footer, and any other board."""

    @property
    def is_showing_the_death(self) -> bool:
        return not self.burst.is_over

    def view(self) -> View:
        picture = self.live.picture
        if self.is_showing_the_death and self.board_fits:
            told = line(" · ".join(self.deaths), Role.WARNING)
            return View(self.header(), told, board=picture.board)
        view = self.result()
        panel = *view.panel, *self.guest_news()
        board = view.board or picture.board
        return view._replace(board=board, layout=Layout.RESULT, panel=panel, takes_mouse=True)


class RoundResult(ResultScreen):
    """The end of a round that leaves the match open."""

    def __init__(self, context: Context, live: LiveMatch) -> None:
        super().__init__(context, live)
        match = self.match
        self._shown_ms = 0
        is_patient = match.config.cup and 0 < live.idle_rounds < IDLE_CUP_ROUNDS
        is_attended = match.round.was_played or is_patient
        self._goes_on = (is_attended and not match.round.troubles) or not match.has_people

    @property
    def period(self) -> int | None:
        return super().period or (CLOCK_MS if self._goes_on else None)

    def shown(self) -> Move | None:
        return None if self.match.arena.outcome else Begin(self.live)  # a card was picked

    def tick(self, elapsed_ms: int) -> None:
        self._shown_ms += 0 if self.is_showing_the_death else elapsed_ms
        super().tick(elapsed_ms)

    def after_tick(self) -> Move | None:
        return self.go_on() if self._goes_on and self._shown_ms >= NEXT_ROUND_MS else None

    def interrupted(self) -> None:
        self._goes_on = False

    def refreshed(self) -> Move | None:
        move = super().refreshed()
        if move or self.live.absences.missing:
            self.interrupted()
        return move

    def only_holds(self, key: Key) -> bool:
        return key.name in HOLD_KEYS and not self.is_for_steering(key)

    def key(self, key: Key) -> Move | None:
        if key.name == "enter" or self.live.controls.actor(key) is not None:
            return self.go_on()
        move = super().key(key)
        if move or (key.name in (*HOLD_KEYS, "g", "k") and not self.is_for_steering(key)):
            self.interrupted()
        return move

    def result(self) -> View:
        match = self.match
        footer = hints("Enter next round", *self.other_keys)
        if self._goes_on:
            footer = hints("Next round soon", "Enter now", "Space hold", *self.other_keys)
        lines = [*places(match), *self.troubles()] if has_places(match) else self.story
        lines += handicap_news(match)
        if has_a_second_leg_due(match):
            lines.append(line("Next is the same game, with the sides swapped", Role.TITLE))
        if point := match_point(match):
            lines.append(line(point, Role.TITLE))
        caption = verdict(match.arena, match.shown_names)
        return View(BLANK, footer, tuple(lines), banner=score_banner(match), caption=(caption,))

    def go_on(self) -> Move:
        self.interrupted()  # it goes on by itself only once, even if the next map cannot be read
        if self.match.is_cup and not has_a_second_leg_due(self.match):
            return PickCard(self.live, pickers_of_round(self.match))
        self.live.next_round()
        return Begin(self.live)

    def leave(self) -> Move | None:
        if not self.match.venue.leaving_warning:
            return super().leave()
        self.interrupted()
        self.confirm("Leave?", super().leave, self.match.venue.leaving_warning)
        return None
