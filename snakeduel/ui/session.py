"""What the screens share: the settings, the match in progress, and messages for the player."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from random import Random
from typing import Any

from snakeduel.arena.grid import GameMap
from snakeduel.arena.match import Match, Seat
from snakeduel.arena.recording import Recording
from snakeduel.arena.rules import Rules
from snakeduel.errors import UserError
from snakeduel.formats.keysets import KEYBOARD_SEATS
from snakeduel.formats.saves import Game
from snakeduel.formats.settings import Settings
from snakeduel.mapping.spawns import with_spawns
from snakeduel.ui import match_setup
from snakeduel.ui.cues import Cue
from snakeduel.ui.keys import Controls
from snakeduel.ui.lobby import HostLink, LobbyState, Network
from snakeduel.ui.playing import Playing
from snakeduel.ui.ports import Store
from snakeduel.ui.view import DisplaySize


class Session:
    network: Network  # the app supplies it, once there is a machine for it to serve

    def __init__(self, store: Store, settings: Settings, seed: int | None = None) -> None:
        self.store = store
        self.settings = settings
        self.flags: set[str] = set()  # the settings that the command line has overridden
        self.size = DisplaySize()
        self.playing: Playing | None = None
        self.lobby: LobbyState | None = None  # while hosting
        self.link: HostLink | None = None  # to the latest host that was joined
        self.replay: Recording | None = None  # for the viewer
        self.editing = ""  # the map that the editor opens
        self.notices: list[str] = []  # shown until the next key in a menu
        self.farewells: list[str] = []  # printed once the display is closed
        self.cues: list[Cue] = []
        # Work that a tick leaves for the main loop, because the signal handler does no I/O.
        self.chores: list[Callable[[], None]] = []
        self.latest_round: Recording | None = None
        self.hurry = False  # asks for the next tick at once
        self.bots_ready: Callable[[], bool] = lambda: True
        self._unsaved: dict[str, Any] = {}
        self._first_seed = seed
        self._rng = Random(seed)

    @property
    def current(self) -> Playing:
        assert self.playing, "only the screens of a match ask for it"
        return self.playing

    @property
    def rules(self) -> Rules:
        return match_setup.adjusted_rules(self.settings, "tick" in self.flags)

    @property
    def menu_controls(self) -> Controls:
        return Controls(self.settings.keys, KEYBOARD_SEATS)

    @contextmanager
    def surviving(self) -> Iterator[None]:
        """Turn a failure to read or write into a notice, so that the game goes on."""
        try:
            yield
        except UserError as error:
            if str(error) not in self.notices:
                self.notices.append(str(error))

    def announce(self, message: str) -> None:
        if self.playing and not self.playing.match.arena.outcome:
            self.playing.say(message)
        else:
            self.notices.append(message)

    def override(self, flags: Mapping[str, Any]) -> None:
        """Change settings for this run only."""
        self.settings = self.settings._replace(**flags)
        self.flags |= flags.keys()

    def change(self, **changes: Any) -> None:
        self.settings = self.settings._replace(**changes)
        self.flags -= changes.keys()
        self._unsaved |= changes
        if not self.playing:  # else waiting for the disk could hold up a tick
            self._save_settings()

    def _save_settings(self) -> None:
        changes, self._unsaved = self._unsaved, {}
        if changes:
            with self.surviving():
                self.store.save_settings(changes)

    def start_match(self, seats: list[Seat] | None = None, trial: GameMap | None = None) -> None:
        settings, rules = self.settings, self.rules
        seats = seats or match_setup.seats_for(match_setup.player_specs(settings), settings.names)
        seed = self._rng.randrange(10**6) if self._first_seed is None else self._first_seed
        self._first_seed = None
        choice = "" if trial else match_setup.map_choice(settings)
        if trial:
            game_map = with_spawns(trial, len(seats))
        else:
            game_map = match_setup.round_map(choice, len(seats), seed, self.size, self.store.maps)
        wins = 1 if trial else settings.rounds
        match = Match(game_map, rules, seats, seed=seed, wins_needed=wins, strict=settings.strict)
        forced = "tick" in self.flags
        difficulty = f"{rules.tick_ms} ms" if forced else settings.difficulty
        self.playing = Playing(Game(match, choice, difficulty), settings)
        self.playing.trial = trial is not None
        self.playing.networked = self.lobby is not None and not trial
        self.look_up_levels()

    def continue_match(self, key: str) -> None:
        self.playing = Playing(self.store.load_game(key), self.settings, key)
        if self.playing.match.over:
            self.rematch()
        elif self.playing.match.arena.outcome:
            self.next_round()

    def next_round(self) -> None:
        self.current.match.next_round(self._next_map())
        self.current.begin_round()

    def rematch(self) -> None:
        self._finish_party()
        if self.lobby and self.current.networked:  # with whoever is here now
            self.start_match(self.lobby.match_seats(self.rules, self.settings.names))
            return
        self.current.match.rematch(self._next_map())
        self.current.begin_round()
        self.look_up_levels()

    def _finish_party(self) -> None:
        """So that everyone keeps their points."""
        match = self.current.match
        if match.rules.endless and match.arena.tick and not match.over:
            match.stop()
            self.finish_round()
            self.do_chores()

    def _next_map(self) -> GameMap | None:
        match, choice, _ = self.current.game
        if choice not in match_setup.CHANGING_MAPS:
            return None
        seed = match.recording.seed + 1
        return match_setup.round_map(choice, len(match.seats), seed, self.size, self.store.maps)

    def look_up_levels(self) -> None:
        if self.current.match.rules.endless:
            with self.surviving():
                points = self.store.scores().party_points
                for seat in self.current.match.seats:
                    seat.earlier_points = points.get(seat.name, 0)

    def finish_round(self) -> None:
        playing = self.current
        recording = playing.match.recording

        def keep() -> None:
            self.store.keep_replay(recording)

        def score() -> None:
            playing.rank = self.store.record_result(playing.game)

        def forget_save() -> None:
            self.store.drop_save(playing.save_key)
            playing.save_key = ""

        self.chores.append(keep)
        if playing.match.over and not playing.trial:
            self.chores += [score, forget_save]

    def do_chores(self) -> None:
        while self.chores:
            with self.surviving():
                self.chores.pop(0)()

    @property
    def can_save(self) -> bool:
        return self.playing is not None and not (self.playing.trial or self.playing.networked)

    def leave_match(self) -> None:
        """Put the match away, saved if it is under way. A failed save leaves it open."""
        self._save_settings()
        if playing := self.playing:
            match = playing.match
            if playing.networked:
                self._finish_party()
            self.do_chores()
            begun = match.arena.tick or match.round > 1
            if self.can_save and begun and not match.over:
                playing.save_key = self.store.save_game(playing.game, playing.save_key)
        self.playing = None

    def close(self) -> None:
        """The game is ending: save the match, and say what could not be saved."""
        self.notices.clear()
        playing = self.playing
        with self.surviving():
            self.leave_match()
            if playing and playing.save_key and not playing.match.over:
                self.farewells.append("the match is saved: choose Continue in the menu")
        self.farewells += self.notices
