"""A match as the screens hold it, and the ways into and out of one."""

from __future__ import annotations

from dataclasses import replace

from snakeduel.arena.grid import GameMap
from snakeduel.mapping.spawns import with_spawns
from snakeduel.match.config import HUMAN, MatchConfig, Venue
from snakeduel.match.runner import MatchRunner
from snakeduel.ui import match_setup
from snakeduel.ui.context import Context
from snakeduel.ui.keys import Controls
from snakeduel.ui.live_board import LiveBoard
from snakeduel.ui.lobby import LobbyState


class LiveMatch:
    """A runner, with its picture and the keys of the people at this keyboard.

    Whatever can fail, such as reading a map, is done before the runner is touched.
    """

    def __init__(
        self, context: Context, runner: MatchRunner, lobby: LobbyState | None = None
    ) -> None:
        self.runner = runner
        self.people = [index for index, seat in enumerate(runner.seats) if seat.spec == HUMAN]
        self.controls = Controls(context.settings, len(self.people))
        self._context, self._lobby = context, lobby
        self._first_map = runner.recording.map
        self._show_round()

    @classmethod
    def start(cls, context: Context, lobby: LobbyState | None = None) -> LiveMatch:
        """A match as the settings have it, with the guests in the lobby if there is one."""
        config = match_setup.match_config(context.preferences)
        if lobby:
            seats = match_setup.with_lives(lobby.match_seats(config.rules), context.settings)
            config = replace(config, seats=seats, venue=Venue.NETWORK)
        game_map = _chosen_map(context, config, config.seed)
        return cls(context, MatchRunner.start(config, game_map, context.events.publish), lobby)

    @classmethod
    def trial(cls, context: Context, game_map: GameMap) -> LiveMatch:
        config = match_setup.match_config(context.preferences)
        config = replace(config, wins_needed=1, map_choice="", venue=Venue.TRIAL)
        game_map = with_spawns(game_map, len(config.seats))
        return cls(context, MatchRunner.start(config, game_map, context.events.publish))

    @classmethod
    def resume(cls, context: Context, save_key: str) -> LiveMatch:
        saved = context.store.load_match(save_key)
        match = cls(context, MatchRunner.resume(saved, save_key, context.events.publish))
        if match.runner.arena.outcome and not match.runner.over:
            match.next_round()
        return match

    @property
    def key_labels(self) -> list[str]:
        return self.controls.labels_with_dash if self.runner.rules.dash else self.controls.labels

    @property
    def venue(self) -> Venue:
        return self.runner.config.venue

    def _show_round(self) -> None:
        self.picture = LiveBoard(self.runner.arena)
        for seat, snake in zip(self.runner.seats, self.runner.arena.snakes, strict=True):
            if not seat.present:
                self.picture.hide(snake)
        self._context.notices.flash("")

    def _new_map(self, config: MatchConfig) -> GameMap | None:
        if config.map_choice not in match_setup.CHANGING_MAPS:
            return None
        return _chosen_map(self._context, config, self.runner.next_seed)

    def next_round(self) -> None:
        self.runner.next_round(self._new_map(self.runner.config))
        self._show_round()

    def rematch(self) -> LiveMatch:
        """A new match in place of this one, finished or not. Hosted, it seats whoever is here."""
        runner = self.runner
        if self._lobby:
            seats = self._lobby.match_seats(runner.rules)
            seats = match_setup.with_lives(seats, self._context.settings)
            same_map = with_spawns(self._first_map, len(seats))
        else:
            seats = tuple(replace(seat, wins=0) for seat in runner.seats)
            same_map = runner.recording.map.with_sides_rotated(len(seats), 1)
        config = replace(runner.config, seats=seats, seed=runner.next_seed)
        game_map = self._new_map(config) or same_map
        self._keep_party_points()
        runner = MatchRunner.start(config, game_map, self._context.events.publish)
        return LiveMatch(self._context, runner, self._lobby)

    def leave(self) -> bool:
        """Put the match away, and say whether it was saved. A failed save leaves it open."""
        saved = self._context.records.save(self.runner)
        if self.venue is Venue.NETWORK:
            self._keep_party_points()
        self.runner.leave()
        return saved

    def _keep_party_points(self) -> None:
        """An endless match is scored when it is given up, so that nobody loses their points."""
        if self.runner.rules.endless and self.runner.begun:
            self.runner.stop()


def _chosen_map(context: Context, config: MatchConfig, seed: int) -> GameMap:
    players, maps = len(config.seats), context.store.maps
    return match_setup.round_map(config.map_choice, players, seed, context.size, maps)
