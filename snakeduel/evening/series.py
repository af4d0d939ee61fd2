"""One match after another: the map of each round, who is up next, and what is offered next."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Self

from snakeduel.arena.arena import Arena
from snakeduel.arena.grid import GameMap
from snakeduel.arena.rules import MODES, Rules
from snakeduel.errors import UserError
from snakeduel.evening.cards import Card, deal, fresh_card, has_a_second_leg_due
from snakeduel.evening.evening import Evening, Guests
from snakeduel.evening.handicaps import handicapped, let_adjust
from snakeduel.evening.head_to_head import record_in_words
from snakeduel.evening.match_setup import (
    CUP,
    adjusted_rules,
    as_a_cup,
    as_chosen,
    check_teams,
    game_of,
    map_choice,
    seats_of,
    wins_needed,
)
from snakeduel.evening.rotation import Rotation
from snakeduel.evening.scores import Scores
from snakeduel.evening.starts import for_first_round, for_later_round
from snakeduel.evening.twists import cup_games
from snakeduel.formats.specs import LADDER, bot_name
from snakeduel.mapmaking.spawns import with_spawns
from snakeduel.match.adjusting import with_steps
from snakeduel.match.config import Cup, MatchConfig, SavedMatch
from snakeduel.match.handicap import FIRST_OFFER, NONE
from snakeduel.match.match import Match
from snakeduel.match.round import Round
from snakeduel.match.scoring import Rounds, usual_scoring
from snakeduel.match.seat import HUMAN, Seat, leaders_of, sides_of
from snakeduel.match.venue import NETWORK, TRIAL
from snakeduel.settings.names import names_led_by
from snakeduel.settings.preferences import Preferences
from snakeduel.settings.table import CHANGING_MAPS, Settings
from snakeduel.text import folded, is_default_name
from snakeduel.view.commentary import handicaps_in_words


class Offer(NamedTuple):
    """Another match that the players may like. Taking it starts that match."""

    words: str
    take: Callable[[], None]
    helped: int | None = None  # the seat that it gives a handicap to


def match_config(preferences: Preferences, settings: Settings) -> MatchConfig:
    rules = adjusted_rules(settings, preferences.flags)
    difficulty = f"{rules.tick_ms} ms" if "tick" in preferences.flags else settings.difficulty
    return MatchConfig(
        rules,
        seats_of(settings),
        preferences.next_seed(),
        usual_scoring(rules).chosen(wins_needed(settings), difficulty),
        settings.strict,
        map_choice(settings),
    )


def _new_cup(evening: Evening, settings: Settings, game_map: GameMap) -> Cup:
    flags = evening.preferences.flags
    rules = {settings.mode: adjusted_rules(settings, flags)} | cup_games(settings, flags)
    return Cup(rules, settings.mode, game_map)


def _with_every_mode(config: MatchConfig, evening: Evening) -> MatchConfig:
    """Return a saved match's config, with the rules of all its cup's games filled in.

    A save before version 5 has only the rules of the latest round. The other games' rules are then
    made from the current settings, at the speed that the saved round was played at.
    """
    if not config.cup:
        return config
    latest = config.rules
    settings = evening.settings._replace(players=tuple(seat.spec for seat in config.seats))
    if latest.name in MODES and latest.tick_ms != MODES[latest.name].tick_ms:
        settings = settings._replace(tick=latest.tick_ms)
    rules = dict(config.cup.rules) or cup_games(settings, evening.preferences.flags)
    return replace(config, cup=config.cup._replace(rules=rules))


def _starting_on(config: MatchConfig, game_map: GameMap) -> MatchConfig:
    """Return the config for a rematch that starts on this map.

    Only a cup's config changes. It goes back to its first mode, whichever round it had reached.
    """
    if not (cup := config.cup):
        return config
    rules = cup.rules.get(cup.first_mode, config.rules)
    return replace(config, rules=rules, cup=cup._replace(first_map=game_map, offered=()))


class Series:
    """A match and its rematches, until the players go back to the menu.

    `match` is the latest match. A method that raises UserError has left that match as it was.
    """

    match: Match

    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self.rotation = Rotation()
        self.scores = Scores()  # of these sides, from before the match
        self.sides_swapped = False  # for the latest round
        self._hand: tuple[Round, list[Card]] | None = None  # with the round that it follows

    @classmethod
    def start(cls, evening: Evening, settings: Settings) -> Self:
        """Start a match with these settings, and with the guests in the lobby if there is one."""
        series = cls(evening)
        lobby = evening.lobby
        config = match_config(evening.preferences, settings)
        if lobby:
            config = replace(config, seats=lobby.match_seats(config.rules, settings), venue=NETWORK)
        else:
            series._join_the_queue(config.seats)
        check_teams(config.seats)
        game_map = series._chosen_map(config, config.seed)
        if lobby and (trouble := lobby.who_cannot_see(game_map, [s.name for s in config.seats])):
            raise UserError(f"{trouble} Pick a smaller map, or choose Bench on their seat.")
        if game_of(settings) == CUP:
            config = replace(config, cup=_new_cup(evening, settings, game_map))
        series._begin(config, game_map, has_new_sides=True)
        return series

    @classmethod
    def trial(cls, evening: Evening, game_map: GameMap) -> Self:
        """Start one round on a map from the editor, with no handicap."""
        series = cls(evening)
        config = match_config(evening.preferences, evening.settings._replace(rounds=1))
        seats = tuple(replace(seat, handicap=NONE) for seat in config.seats)
        config = replace(config, seats=seats, map_choice="", venue=TRIAL)
        series._begin(config, with_spawns(game_map, len(seats)))
        return series

    @classmethod
    def resume(cls, evening: Evening, saved: SavedMatch, key: str, arena: Arena) -> Self:
        """Continue a saved match.

        If the saved round had ended, the next one is opened, except in a cup, where a player has
        yet to pick it.
        """
        series = cls(evening)
        saved = saved._replace(config=_with_every_mode(saved.config, evening))
        series._join_the_queue(saved.config.seats)
        series.rotation.waiting = list(saved.config.waiting) or series.rotation.waiting
        series.scores = evening.scores(saved.config.seats)
        series.match = match = Match.resume(saved, key, evening.events.publish, arena)
        series._prepare(match)
        if arena.outcome and not match.over and not (saved.config.cup and saved.recaps):
            try:
                series.next_round()
            except UserError:
                match.leave()  # otherwise the next match would overwrite this one's save
                raise
        return series

    def _join_the_queue(self, seats: Sequence[Seat]) -> None:
        """Take over the evening's rotation, if these are the players of the set-up."""
        settings = self._evening.settings
        if [folded(s.name) for s in seats] == [folded(s.name) for s in seats_of(settings)]:
            self.rotation = self._evening.rotation
            self.rotation.queue(as_chosen([Seat(n) for n in settings.waiting], settings), seats)

    def _begin(self, config: MatchConfig, game_map: GameMap, has_new_sides: bool = False) -> None:
        """Start a match on this map.

        Handicaps are worked out afresh only if `has_new_sides`. Otherwise the seats keep their own.
        """
        config = replace(config, waiting=tuple(self.rotation.waiting), had_handicap=False)
        if config.venue.is_scored:
            self.scores = scores = self._evening.scores(config.seats)
            seats = [replace(s, earlier_points=scores.points_of(s.name)) for s in config.seats]
            config = replace(config, seats=tuple(seats))
        if has_new_sides:
            given = handicapped(config.seats, config.rules, self._evening.preferences, self.scores)
            config = replace(config, seats=given)
        if config.cup:
            game_map = self._unrepeated(config, game_map)
        self.match = Match.start(config, game_map, self._evening.events.publish)
        self._prepare(self.match)

    def _unrepeated(self, config: MatchConfig, game_map: GameMap) -> GameMap:
        """Return the map that a new cup opens on.

        That is `game_map` if the players chose it, or if the latest cups have not had this game on
        it. Otherwise it is another map, for variety.
        """
        evening = self._evening
        rules = config.rules
        is_chosen = evening.settings.map or config.map_choice != rules.default_map
        if is_chosen or not any((rules.name, game_map.name) in cup for cup in evening.dealt):
            return game_map
        card = fresh_card(evening, config.seats, rules, config.seed, taken=())
        return for_first_round(card.map, config.seats)

    def _prepare(self, match: Match) -> None:
        """Look up what is known of the players, for a match that has been started or continued."""
        self._evening.lessons.read(match.names)
        match.crowned = self.scores.holders(match.seats) if match.scoring.rivals(match) else ()
        if cup := match.config.cup:
            first_map = match.recaps[0].map if match.recaps else match.arena.map.name
            self._evening.dealt.append([(cup.first_mode, first_map), *cup.offered])

    def hand(self) -> list[Card]:
        """Return the cards for a cup's next round. They are dealt once, however often asked for."""
        if not self._hand or self._hand[0] is not self.match.round:
            self._hand = self.match.round, deal(self._evening, self.match)
        return self._hand[1]

    def _put_hand_away(self, cup: Cup) -> None:
        """Record the cards that were just offered, so that later hands avoid them.

        They also go into the save, so that a continued cup deals what it would have dealt.
        """
        cards = [(card.rules.name, card.map.name) for card in self.hand()]
        self._evening.dealt[-1] += cards
        cup = cup._replace(offered=(*cup.offered, *cards))
        self.match.config = replace(self.match.config, cup=cup)

    def _chosen_map(self, config: MatchConfig, seed: int) -> GameMap:
        chooser = self._evening.map_chooser
        played = self._evening.maps_shuffled
        game_map = chooser.round_map(config.map_choice, len(config.seats), seed, played)
        return for_first_round(game_map, config.seats)

    def next_round(self, card: Card | None = None) -> None:
        """Open the match's next round. In a cup it is the card's game, or else the first dealt."""
        match = self.match
        if has_a_second_leg_due(match):
            self._open_round(match.rules, match.recording.map, turns=1)
        elif match.config.cup:
            card = card or self.hand()[0]
            self._put_hand_away(match.config.cup)
            self._open_round(card.rules, for_first_round(card.map, match.seats), match.round_number)
            self.sides_swapped = False  # nobody has had a side on this map yet
        elif match.config.map_choice in CHANGING_MAPS:
            game_map = self._chosen_map(match.config, match.next_seed)
            self._open_round(match.rules, game_map, match.round_number)
        else:
            self._open_round(match.rules, match.recording.map, turns=1)

    def _open_round(self, rules: Rules, game_map: GameMap, turns: int) -> None:
        fairer = for_later_round(game_map, self.match.seats, turns)
        self.sides_swapped = fairer != game_map
        self.match.next_round(rules, fairer)

    def rematch(self, map_choice: str = "") -> None:
        """Replace the match, finished or not. A hosted one seats whoever is now in the lobby."""
        seats = self.rotation.next_seats(self.match)
        if self.rotation.changes(self.match) or self._lobby:
            self._rematch_with_new_sides(seats, map_choice)
        else:
            self._replace_match(self._next_config(seats, map_choice), bool(map_choice))

    @property
    def _lobby(self) -> Guests | None:
        return self._evening.lobby if self.match.venue.is_shown_to_guests else None

    def _rematch_with_new_sides(self, seats: tuple[Seat, ...], map_choice: str = "") -> None:
        config = self._next_config(self._newly_seated(seats), map_choice)
        self._replace_match(config, bool(map_choice), has_new_sides=True)

    def cup_offer(self) -> Offer | None:
        """Return the offer of a cup for the same players, after a match that was not one."""
        match = self.match
        if match.is_cup or not (match.venue.offers_more and match.rules.last_alive_wins):
            return None
        return Offer("Play a cup: a new game every round", self._start_cup)

    def _start_cup(self) -> None:
        match = self.match
        seats = self.rotation.next_seats(match)
        has_new_sides = bool(self.rotation.changes(match) or self._lobby)
        config = self._next_config(self._newly_seated(seats) if has_new_sides else seats, "")
        specs = tuple(seat.spec for seat in config.seats)
        settings = as_a_cup(self._evening.settings)._replace(players=specs)
        cup = _new_cup(self._evening, settings, match.recording.map)
        config = replace(config, cup=cup, scoring=Rounds(wins_needed(settings)))
        self._replace_match(config, is_picked=False, has_new_sides=has_new_sides)

    def _newly_seated(self, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        settings = self._evening.settings
        if self._lobby:
            return self._lobby.match_seats(self.match.rules, settings)
        if self.match.adjusts:  # that handicap was for the sides who have just played
            return as_chosen(with_steps(seats, {}), settings)
        return seats

    def _replace_match(
        self, config: MatchConfig, is_picked: bool, has_new_sides: bool = False
    ) -> None:
        game_map, are_swapped = self._first_map(config, is_picked)
        # Nothing from here on can fail, so the old match can now be closed.
        self.score_if_endless()
        self.move_rotation_on()
        self._evening.events.deliver()  # so that the scores have all of the last match
        self.sides_swapped = are_swapped
        self._begin(_starting_on(config, game_map), game_map, has_new_sides)

    def _next_config(self, seats: tuple[Seat, ...], map_choice: str) -> MatchConfig:
        config = self.match.config
        if not map_choice:
            return replace(config, seats=seats, seed=self.match.next_seed)
        seed = self._evening.preferences.next_seed()  # which gives the map that the picker showed
        return replace(config, seats=seats, seed=seed, map_choice=map_choice)

    def _first_map(self, config: MatchConfig, is_picked: bool) -> tuple[GameMap, bool]:
        """Return a rematch's first map, and whether the sides have swapped places on it."""
        if is_picked or config.map_choice in CHANGING_MAPS:
            return self._chosen_map(config, config.seed), False
        played = config.cup.first_map if config.cup else self.match.recording.map
        if len(config.seats) == len(self.match.seats):
            fairer = for_later_round(played, config.seats, 1)
            return fairer, fairer != played
        with suppress(UserError):  # its file may have gone
            return self._chosen_map(config, config.seed), False
        return for_first_round(with_spawns(played, len(config.seats)), config.seats), False

    def score_if_endless(self) -> None:
        """Finish an endless match that is being given up, so that nobody loses their points."""
        if self.match.scoring.is_endless and self.match.begun:
            self.match.round.stop()

    def move_rotation_on(self) -> None:
        """Advance the queue, and store the new seats so that the menu remembers who plays next."""
        rotation = self.rotation
        match = self.match
        has_changes = bool(rotation.changes(match))
        seats = rotation.next_seats(match)
        rotation.move_on(match)
        if has_changes:
            people = [seat.name for seat in seats if seat.spec == HUMAN]
            self._evening.preferences.change_unless_flagged(
                names=names_led_by(people, self._evening.settings),
                waiting=tuple(seat.name for seat in rotation.waiting),
            )

    def record(self, scores: Scores) -> str:
        """Return the record of the match's sides in words, if they are two people or teams."""
        match = self.match
        is_of_people = bool(match.recording.teams) or not any(s.is_bot for s in match.seats)
        are_two = len(sides_of(match.seats)) == len(match.scoring.rivals(match)) == 2
        if not (are_two and is_of_people and match.venue.is_scored):
            return ""
        one, other = scores.sides_of(match.seats).values()
        if any(map(is_default_name, match.names)) and not scores.between(one, other).wins:
            return ""
        if match.winners and 0 not in match.winners:
            one, other = other, one
        return record_in_words(scores, one, other)

    def picker(self) -> int | None:
        """Return the seat of the person who did worst, and so picks the next map, if any did."""
        match = self.match
        losers = [n for n, seat in enumerate(match.seats) if seat.present and not seat.is_bot]
        losers = [n for n in losers if n not in match.winners and len(match.seats) > 1]
        return min(losers, key=lambda n: (match.seats[n].wins, match.lot(n)), default=None)

    def offer(self) -> Offer | None:
        """Return what would make the next match closer, if this one was one-sided."""
        match = self.match
        if not match.venue.offers_more or self.rotation.changes(match) or match.stand_ins:
            return None
        if match.adjusts and any(seat.handicap_in_play for seat in match.seats):
            return Offer("Rematch, with no handicap", partial(self._rematch_adjusting, None))
        if (loser := match.scoring.outclassed(match)) is None:
            return None
        if offer := self._next_bot(is_won=match.seats[loser].is_bot):
            return offer
        if match.seats[loser].is_bot or not match.rules.last_alive_wins:
            return None
        step = max(FIRST_OFFER, match.seats[loser].handicap.step + 1)
        seats = with_steps(match.seats, {leaders_of(match.seats)[loser]: step})
        words = f"Rematch, and {handicaps_in_words(seats)}"
        return Offer(words, partial(self._rematch_adjusting, seats), loser)

    def _next_bot(self, is_won: bool) -> Offer | None:
        seats = self.match.seats
        rungs = list(LADDER)
        bots = [n for n, seat in enumerate(seats) if seat.spec in LADDER]
        if len(seats) != 2 or len(bots) != 1 or not self.match.can_be_saved:
            return None
        rung = rungs.index(seats[bots[0]].spec) + (1 if is_won else -1)
        if not 0 <= rung < len(rungs):
            return None
        words = f"Play {LADDER[rungs[rung]][0]}, the next bot {'up' if is_won else 'down'}"
        return Offer(words, partial(self._rematch_against, bots[0], rungs[rung]))

    def _rematch_against(self, seat: int, level: str) -> None:
        seats = list(self.rotation.next_seats(self.match))
        seats[seat] = Seat(bot_name(level), level)
        self._rematch_with_new_sides(tuple(seats))
        self._evening.bot_level = level

    def _rematch_adjusting(self, seats: Sequence[Seat] | None) -> None:
        """Start a rematch whose handicap adjusts itself, beginning with what these seats have.

        If `seats` is None, the rematch has no handicap at all.
        """
        let_adjust(self._evening, seats or with_steps(self.match.seats, {}), bool(seats))
        for seat in () if seats else self.match.seats:  # or a fixed handicap would come back
            self._evening.preferences.choose_for(seat.name, NONE.stored)
        self._rematch_with_new_sides(self.rotation.next_seats(self.match))
