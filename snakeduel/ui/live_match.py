"""A match as the screens hold it, and the ways into and out of one."""

from __future__ import annotations

from dataclasses import replace

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import GameMap
from snakeduel.errors import UserError
from snakeduel.formats.settings import Settings
from snakeduel.formats.specs import bot_name
from snakeduel.input.keys import Controls
from snakeduel.lineup import match_setup
from snakeduel.lineup.names import names_led_by
from snakeduel.lineup.new_match import match_config
from snakeduel.lineup.rotation import Rotation
from snakeduel.lineup.sides import for_first_round, for_later_round
from snakeduel.lineup.special_maps import CHANGING_MAPS
from snakeduel.lobby.absences import Absences
from snakeduel.lobby.state import LobbyState
from snakeduel.mapping.spawns import with_spawns
from snakeduel.match.config import MatchConfig, SavedMatch, Venue
from snakeduel.match.help import FIRST_OFFER
from snakeduel.match.runner import MatchRunner
from snakeduel.match.seat import HUMAN, Seat, leaders_of
from snakeduel.picture.live_board import LiveBoard
from snakeduel.picture.looks import ITEM_LOOKS
from snakeduel.text import folded, is_default_name
from snakeduel.ui.context import Context


class LiveMatch:
    """A runner, with its picture and the keys of the people at this keyboard.

    Whatever can fail, such as reading a map, is done before the runner is touched.
    """

    def __init__(
        self,
        context: Context,
        runner: MatchRunner,
        rotation: Rotation,
        lobby: LobbyState | None = None,
    ) -> None:
        self.runner, self.rotation = runner, rotation
        self.people = [index for index, seat in enumerate(runner.seats) if seat.spec == HUMAN]
        self.controls = Controls(context.settings, len(self.people))
        self.new_names: list[str] = []  # taken since the match ended
        self.sides_swapped = False  # for this round
        self.absences = Absences(runner, lobby)
        self._context, self._lobby = context, lobby
        self.crowned: list[int] = []
        if runner.scoring.rivals(runner) and not runner.is_trial:
            self.crowned = context.scores(runner.seats).holders(runner.seats)
        self._show_round()

    @classmethod
    def start(cls, context: Context, settings: Settings) -> LiveMatch:
        """A match as the settings have it, with the guests in the lobby if there is one."""
        lobby = context.lobby
        config = match_config(context.preferences, settings)
        if lobby:
            config = replace(
                config, seats=lobby.match_seats(config.rules, settings), venue=Venue.NETWORK
            )
        match_setup.check_teams(config.seats)
        rotation = _rotation_for(context, config)
        config = _with_help(context, replace(config, waiting=tuple(rotation.waiting)))
        game_map = _chosen_map(context, config, config.seed)
        if lobby and (trouble := lobby.who_cannot_see(game_map, [s.name for s in config.seats])):
            raise UserError(f"{trouble} Pick a smaller map, or bench them.")
        runner = MatchRunner.start(config, game_map, context.events.publish)
        return cls(context, runner, rotation, lobby)

    @classmethod
    def trial(cls, context: Context, game_map: GameMap) -> LiveMatch:
        config = match_config(context.preferences, context.settings._replace(rounds=1))
        seats = tuple(replace(seat, lives=0) for seat in config.seats)
        config = replace(config, seats=seats, map_choice="", venue=Venue.TRIAL)
        game_map = with_spawns(game_map, len(config.seats))
        runner = MatchRunner.start(config, game_map, context.events.publish)
        return cls(context, runner, Rotation())

    @classmethod
    def resume(cls, context: Context, saved: SavedMatch, key: str, arena: Arena) -> LiveMatch:
        runner = MatchRunner.resume(saved, key, context.events.publish, arena)
        match = cls(context, runner, _rotation_for(context, runner.config))
        match.rotation.waiting = list(saved.config.waiting) or match.rotation.waiting
        if arena.outcome and not runner.over:
            try:
                match.next_round()
            except UserError:
                runner.leave()  # otherwise the next match would overwrite this one's save
                raise
        return match

    @property
    def key_labels(self) -> list[str]:
        return self.controls.labels_for(self.runner.has_action_key)

    def tips(self) -> list[str]:
        """Return the lines that the warm-up shows in turn."""
        rules = self.runner.rules
        dash = ["With nothing to use, your action key dashes."] if rules.dash else []
        return [
            rules.summary,
            *dash,
            *(ITEM_LOOKS[name].help.capitalize() for name in rules.pickups),
        ]

    def countdown_seconds(self) -> float:
        seconds = self._context.settings.countdown
        return min(1, seconds) if self.runner.round > 1 else seconds

    def aim(self) -> str:
        return self.runner.scoring.aim()

    def retry(self) -> LiveMatch | None:
        """Return the match begun again, if one key may do that without asking."""
        return None

    def key_hints(self) -> list[str]:
        """Return the keys to list under the moving board."""
        if self.runner.rules.solitary and self.people:
            return [self.controls.labels[0], "Tab double speed"]
        return self.who_has_which_keys()

    def who_has_which_keys(self) -> list[str]:
        labels = self.key_labels
        if len(labels) > 2 or self.runner.has_action_key:  # there is no room for the names
            return labels
        seats = zip(self.people, labels, strict=True)
        return [f"{self.runner.shown_names[seat]} {keys}" for seat, keys in seats]

    @property
    def unnamed_people(self) -> list[int]:
        """The seats at this keyboard whose players still go by a default name."""
        return [seat for seat in self.people if is_default_name(self.runner.names[seat])]

    @property
    def picture_has_wrong_snakes(self) -> bool:
        """Whether someone joined or left after the round was drawn but before its first move."""
        present = [seat.present for seat in self.runner.seats]
        return self.runner.arena.tick == 0 and present != self._drawn_seats

    def draw_start(self) -> None:
        self.picture = LiveBoard(self.runner.arena, crowned=self.crowned)
        for seat, snake in zip(self.runner.seats, self.runner.arena.snakes, strict=True):
            if not seat.present:
                self.picture.hide(snake)
        self._drawn_seats = [seat.present for seat in self.runner.seats]

    def _show_round(self) -> None:
        self.draw_start()
        self._context.notices.flash("")

    def next_round(self) -> None:
        runner = self.runner
        game_map, turns = runner.recording.map, 1
        if runner.config.map_choice in CHANGING_MAPS:
            game_map = _chosen_map(self._context, runner.config, runner.next_seed)
            turns = runner.round
        fairer = for_later_round(game_map, runner.seats, turns)
        runner.next_round(fairer)
        self.sides_swapped = fairer != game_map
        self._show_round()

    def rematch(self, map_choice: str = "", seats: tuple[Seat, ...] = ()) -> LiveMatch:
        """Start a new match to replace this one, finished or not.

        A hosted match seats whoever is now in the lobby.
        """
        runner, context = self.runner, self._context
        seats = seats or self.rotation.next_seats(runner)
        if self._lobby:
            seats = self._lobby.match_seats(runner.rules, context.settings)
        choice = map_choice or runner.config.map_choice
        # A map that was just picked is the one that the picker showed.
        seed = context.preferences.next_seed() if map_choice else runner.next_seed
        config = replace(runner.config, seats=seats, seed=seed, map_choice=choice)
        if map_choice or choice in CHANGING_MAPS or len(seats) != len(runner.seats):
            fairer = game_map = _chosen_map(context, config, config.seed)
        else:
            game_map = with_spawns(runner.recording.map, len(seats))
            fairer = for_later_round(game_map, seats, 1)
        self._keep_party_points()
        self.move_rotation_on()
        config = _with_help(context, replace(config, waiting=tuple(self.rotation.waiting)))
        runner = MatchRunner.start(config, fairer, context.events.publish)
        match = LiveMatch(context, runner, self.rotation, self._lobby)
        match.sides_swapped = fairer != game_map
        return match

    def rematch_with_help(self, seat: int | None) -> LiveMatch:
        """Turn catch-up on for these players, with a start for this seat. None turns it off."""
        seats, leaders = self.runner.seats, leaders_of(self.runner.seats)
        steps = [FIRST_OFFER * (seat is not None and side == leaders[seat]) for side in leaders]
        stepped = [replace(each, catch_up=step) for each, step in zip(seats, steps, strict=True)]
        self._context.store.turn_catch_up(stepped, is_on=seat is not None)
        return self.rematch()

    def rematch_against(self, seat: int, level: str) -> LiveMatch:
        self._context.bot_level = level
        seats = list(self.rotation.next_seats(self.runner))
        seats[seat] = Seat(bot_name(level), level)
        return self.rematch(seats=tuple(seats))

    def move_rotation_on(self) -> None:
        """Advance the queue, and store the new seats so that the menu remembers who plays next."""
        rotation, settings = self.rotation, self._context.settings
        has_changes, seats = bool(rotation.changes(self.runner)), rotation.next_seats(self.runner)
        rotation.move_on(self.runner)
        if has_changes:
            people = [seat.name for seat in seats if seat.spec == HUMAN]
            self._context.preferences.change_unless_flagged(
                names=names_led_by(people, settings),
                waiting=tuple(seat.name for seat in rotation.waiting),
            )

    def abandon(self) -> None:
        self._context.records.abandon()
        self.runner.leave()

    def leave(self, on_purpose: bool = False) -> bool:
        """Close the match, and return whether it was saved. If saving fails, it stays open."""
        saved = self._context.records.save(self.runner, on_purpose)
        if self.runner.is_hosted:  # it has no save
            self._keep_party_points()
        self.runner.leave()
        return saved

    def _keep_party_points(self) -> None:
        """An endless match is scored when it is given up, so that nobody loses their points."""
        if self.runner.rules.endless and self.runner.begun:
            self.runner.stop()


def _rotation_for(context: Context, config: MatchConfig) -> Rotation:
    """Return the running rotation if these are the players of the set-up, or else a new one."""
    in_set_up = [folded(seat.name) for seat in match_setup.seats_of(context.settings)]
    if config.venue is not Venue.LOCAL or [folded(s.name) for s in config.seats] != in_set_up:
        return Rotation()
    waiting = [Seat(name) for name in context.settings.waiting]
    context.rotation.queue(match_setup.as_chosen(waiting, context.settings), config.seats)
    return context.rotation


def _with_help(context: Context, config: MatchConfig) -> MatchConfig:
    seats, is_on = context.scores(config.seats).with_help(config.seats, context.settings.catch_up)
    if not config.rules.takes_handicaps or config.venue is Venue.TRIAL:
        return config
    return replace(config, seats=seats, catch_up=is_on, had_help=False)


def _chosen_map(context: Context, config: MatchConfig, seed: int) -> GameMap:
    chooser, players = context.map_chooser, len(config.seats)
    game_map = chooser.round_map(config.map_choice, players, seed, context.maps_shuffled)
    return for_first_round(game_map, config.seats)
