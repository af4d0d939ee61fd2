"""The end of a match: a banner, a recap, and what comes next."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property, partial

from snakeduel.input.keys import Key
from snakeduel.lineup.series import Offer
from snakeduel.match.config import Recap
from snakeduel.match.seat import REMOTE, leaders_of
from snakeduel.picture.awards import Award, awards
from snakeduel.picture.commentary import deaths_in_words, handicap_news, winning
from snakeduel.picture.view import BLANK, Line, Role, Span, View, hints, line, swatch
from snakeduel.ports.scores import Scores, record_in_words
from snakeduel.text import clip, columns, listed, minutes, short_name
from snakeduel.ui.moves import CountDown, GuestPicks, Move, NamePlayers, PickMap, WatchKill
from snakeduel.ui.screens.result import ResultScreen

MOST_RECAPS = 5
NAMES_A_ROW = 3
WINNER_COLUMNS = 27
RECAP_MARGIN = 31  # columns for the frame, the number, the winner and the time


def _with_key(key: str, words: str) -> Line:
    return Span(f" {key.upper()} ", Role.SELECTED), Span(f" {words}", Role.TITLE)


class MatchResult(ResultScreen):
    """Who won, how each round went, and the choice of the next match."""

    prize = "the match"
    _has_shown_the_kill = False
    _choice = 0
    _picked = ""  # the map that the loser picked

    def _choices(self) -> dict[str, Callable[[], Move]]:
        match = self.match
        again = "Play again" if match.scoring.is_solitary else "Rematch"
        choices: dict[str, Callable[[], Move]] = {
            "Same map" if self.live.series.rotation.changes(match) else again: self._rematch
        }
        if match.venue.offers_more:
            label, pick = self._picker()
            choices |= {"Next map": self._next_map, label: pick}
        return choices

    def _picker(self) -> tuple[str, Callable[[], Move]]:
        """The person who did worst picks, unless they are a guest who has left."""
        match, lobby, seat = self.match, self.context.lobby, self.live.series.picker()
        label = "Pick a map"
        if seat is not None:
            loser = match.seats[seat]
            theirs = f"{short_name(loser.name)} picks a map"
            if loser.spec != REMOTE:
                label = theirs
            elif lobby and lobby.guest_called(loser.name):
                return theirs, partial(GuestPicks, self.live, seat, self._take_pick)
        return label, partial(PickMap, label, self._take_pick, match.seats)

    def _rematch(self) -> Move:
        return CountDown(self.live.rematch())

    def _next_map(self) -> Move:
        config = self.match.config
        choice = self.context.map_chooser.choice_after(config.map_choice, len(config.seats))
        return CountDown(self.live.rematch(choice))

    def _take_pick(self, choice: str) -> None:
        self._picked = choice

    def shown(self) -> Move | None:
        picked, self._picked = self._picked, ""
        vars(self).pop("_scores", None)  # the players may have taken names
        return CountDown(self.live.rematch(picked)) if picked else None

    @property
    def _has_a_kill_to_show(self) -> bool:
        match = self.match
        is_a_kill = bool(match.winners and self.live.picture.crashes and match.has_people)
        return is_a_kill and match.venue.offers_more and not self._has_shown_the_kill

    @property
    def is_showing_the_death(self) -> bool:
        return super().is_showing_the_death or self._has_a_kill_to_show

    def after_tick(self) -> Move | None:
        if not self.burst.is_over or not self._has_a_kill_to_show:
            return None
        self._has_shown_the_kill = True
        return WatchKill(self.live)

    def leave(self) -> Move:
        self.live.series.move_rotation_on()
        return super().leave()

    def closing(self) -> str:
        self.live.series.move_rotation_on()
        return super().closing()

    def go_on(self) -> Move:
        return list(self._choices().values())[self._choice]()

    def key(self, key: Key) -> Move | None:
        turn = self.live.controls.turn(key)
        self._has_shown_the_kill |= not self.is_for_steering(key)
        name = turn[1].word if turn else key.name
        # During the animation, ignore Left and Right: they are late steering keys.
        if name == "tab" or (name in ("left", "right") and self.is_still):
            self._choice = (self._choice + (-1 if name == "left" else 1)) % len(self._choices())
        if key.name == self._offer_key and self._offer and self.burst.is_over:
            self._offer.take()
            return CountDown(self.live.following())
        if key.name == "n" and self._can_take_names:
            return NamePlayers(self.live)
        return super().key(key)

    def lines(self) -> list[Line]:
        match = self.match
        lines = super().lines()
        if match.recaps and match.scoring.round_name(match.round_number):
            lines = [lines[0], *self.troubles()]
            lines += self._tally() if self.shows_places else self.standings()
            if rivalry := record_in_words(self.live.series.rivalry(self._scores)):
                lines.append(line(rivalry, Role.TITLE))
            for award, seat, why in self._awards:
                name = Span(match.shown_names[seat], Role.PLAYER, seat)
                lines.append((Span(f"★ {award}: ", Role.TITLE), name, Span(f", {why}")))
            lines += handicap_news(match)
            numbered = list(enumerate(match.recaps, match.round_number + 1 - len(match.recaps)))
            lines += [BLANK, *(self._recap(*pair) for pair in numbered[-MOST_RECAPS:])]
        last = self._about_the_record()
        if self._offer:
            last.insert(0, _with_key(self._offer_key, self._offer.words))
        return [*lines, *self._rotation(), *([BLANK, *last] if last else ())]

    @cached_property
    def _scores(self) -> Scores:
        """These are first read when the screen is drawn, by when the result has been stored."""
        return self.context.scores(self.match.seats)

    @cached_property
    def _awards(self) -> list[Award]:
        return awards(self.match)

    @property
    def _offer_key(self) -> str:
        return next((key for key in "hyu" if not self.is_for_steering(Key.typed(key))), "h")

    @property
    def _offer(self) -> Offer | None:
        return self.live.series.offer()

    @property
    def _can_take_names(self) -> bool:
        is_free = not self.is_for_steering(Key.typed("n"))
        return is_free and self.match.can_be_saved and bool(self.live.unnamed_people)

    def _about_the_record(self) -> list[Line]:
        if self.live.new_names:
            return [line(f"The record is kept for {listed(self.live.new_names)}", Role.TITLE)]
        if self._can_take_names and self.context.records.is_first_on_record(self.match):
            return [_with_key("n", "Name the players, to keep your own record")]
        return []

    def _tally(self) -> list[Line]:
        """Return the standings, with the rivals that each player got over the whole match."""
        match, names = self.match, self.match.shown_names
        got: list[Counter[str]] = [Counter() for _ in names]
        teams = leaders_of(match.seats)
        for recap in match.recaps:
            for seat, fall in recap.deaths.items():
                if fall.credited is not None and teams[fall.credited] != teams[seat]:
                    got[fall.credited][names[seat]] += 1
        told = [
            ", ".join(f"{n} ×{k}" if k > 1 else n for n, k in each.most_common()) for each in got
        ]
        name_width = max(map(columns, names)) + 2
        width = min(max(map(columns, told)) + 9, self.context.size.columns - name_width - 18)
        rows: list[Line] = []
        for seat in match.scoring.standings(match):
            wins = match.scoring.tally(match.seats[seat]) if teams[seat] == seat else ""
            name = Span(names[seat], Role.PLAYER, seat, name_width)
            victims = Span(told[seat] and f"took out {told[seat]}", width=width)
            if match.seats[seat].present or match.seats[seat].wins:
                rows.append((swatch(seat), name, Span(wins, Role.PLAYER, seat, 7), victims))
        return rows

    def _recap(self, number: int, recap: Recap) -> Line:
        names = recap.names or self.match.shown_names
        teams = leaders_of(self.match.seats)
        sides = {
            team: " + ".join(n for n, t in zip(names, teams, strict=True) if t == team)
            for team in teams
        }
        width = min(WINNER_COLUMNS, max(map(columns, sides.values()))) + 2
        winner = Span("draw", Role.DIM, width=max(6, width))
        if recap.winner is not None:
            side = clip(sides[teams[recap.winner]], WINNER_COLUMNS)
            winner = Span(side, Role.PLAYER, recap.winner, winner.width)
        widest = max(columns(self._how(other)) for other in self.match.recaps[-MOST_RECAPS:])
        time = Span(minutes(recap.clock_ms), Role.DIM, width=6)
        return (
            Span(f"{number}", Role.DIM, width=3),
            winner,
            time,
            Span(self._how(recap), width=widest + 2),
        )

    def _how(self, recap: Recap) -> str:
        names, room = (
            recap.names or self.match.shown_names,
            self.context.size.columns - RECAP_MARGIN,
        )
        if not self.shows_places:
            return clip(", ".join(deaths_in_words(recap.deaths, names)), room)
        out = [names[seat] for seat in recap.deaths]
        return clip(f"out: {', '.join(out)}", room) if out else ""

    def _rotation(self) -> list[Line]:
        rotation, match = self.live.series.rotation, self.match
        if not rotation.waiting:
            return []
        table = [(short_name(name), won, played) for name, won, played in rotation.table(match)]
        widest = max(columns(name) for name, _, _ in table)
        cells = [
            Span(f"{name} {won} of {played}", width=widest + 11) for name, won, played in table
        ]
        cells += [Span("", width=widest + 11)] * (-len(cells) % NAMES_A_ROW)
        lines = [BLANK, line("Matches won so far", Role.DIM)]
        lines += [tuple(cells[n : n + NAMES_A_ROW]) for n in range(0, len(cells), NAMES_A_ROW)]
        keys = dict(zip(self.live.people, self.live.controls.labels, strict=True))
        for name, seat in rotation.changes(match):
            lines.append((Span(f"{short_name(name)} is up, on {keys[seat]}", Role.PLAYER, seat),))
        return lines

    def footer(self) -> Line:
        spans = [
            Span(f" {label} ", Role.SELECTED if index == self._choice else Role.TEXT)
            for index, label in enumerate(self._choices())
        ]
        return *spans, *hints(" ←→", *self.other_keys)

    def view(self) -> View:
        view, winner = super().view(), next(iter(self.match.winners), None)
        if winner is None or not view.panel:
            return view
        banner = Span(winning(self.match.winners, self.match.shown_names), Role.PLAYER, winner)
        return view._replace(banner=banner, board=None, focus=len(view.panel) - 1)
