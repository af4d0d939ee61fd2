"""The one way to pick what is played next: from three cards, with your own keys."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import ceil
from random import Random

from snakeduel.arena.grid import BY_WORD, Direction
from snakeduel.errors import UserError
from snakeduel.evening.cards import HAND, Card, cup_cards, map_cards
from snakeduel.evening.lobby.state import Wish
from snakeduel.input.keys import HOLD_KEYS, Key
from snakeduel.text import clip, listed
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.moves import Go, Move, PickMap
from snakeduel.ui.screens.match_screen import MatchScreen
from snakeduel.view.commentary import score_banner
from snakeduel.view.still_life import CARD_WIDTH, hand_of, label_cell
from snakeduel.view.view import BLANK, Layout, Line, Role, Span, Tag, View, hints, line

THINKING_MS, SHOWING_MS = 4500, 2500  # for a person, and for a pick that the game has made
CLOCK_MS = 250


class Cards(MatchScreen):
    """A pick opens the next round or match, and the result screen below then goes on to it."""

    is_for_a_rival = True

    def __init__(self, context: Context, live: LiveMatch, seats: Sequence[int]) -> None:
        super().__init__(context, live)
        match, self._seats = self.match, seats
        self._people = [seat for seat in seats if not match.seats[seat].is_bot]
        self._here = [person for person, seat in enumerate(live.people) if seat in seats]
        self._colour = next(iter(seats), 0)
        self._deck: Iterator[Card] = iter(())
        if match.over:
            self._deck = map_cards(context, match, match.config.rules, [match.arena.map.name])
        self._cards = [*islice(self._deck, HAND)] if match.over else cup_cards(context, match)
        if not self._cards:
            raise UserError("No other map suits everyone's screen.")
        self._first = self._marked = 0
        self._left_ms = None if match.over else THINKING_MS if self._people else SHOWING_MS
        by_chance = Random(match.next_seed).randrange(len(self._cards))
        self._mark(len(self._cards) // 2 if self._people else by_chance)

    def _mark(self, place: int) -> None:
        self._cards += islice(self._deck, max(0, place + 1 - len(self._cards)))
        self._marked = max(0, min(place, len(self._cards) - 1))
        self._first = max(min(self._first, self._marked), self._marked - HAND + 1)
        maps = [card.map for card in self._cards[self._first :][:HAND]]
        self._board = hand_of(maps, self._marked - self._first, self._colour)

    def _move(self, by: int) -> None:
        self._mark(self._marked + by)
        self._left_ms = self._left_ms and THINKING_MS

    def _play(self) -> Move:
        card, self._left_ms = self._cards[self._marked], None
        if self.match.over:
            self.live.series.rematch(card.key)
        else:
            self.live.next_round(card)
        return Go.BACK

    def shown(self) -> Move | None:
        return None if self.live.series.match is self.match else Go.BACK  # picked from the list

    @property
    def period(self) -> int | None:
        return None if self._left_ms is None else CLOCK_MS

    def tick(self, elapsed_ms: int) -> None:
        if self._left_ms is not None:
            self._left_ms -= elapsed_ms

    def after_tick(self) -> Move | None:
        return self._play() if self._left_ms is not None and self._left_ms <= 0 else None

    @property
    def _is_held(self) -> bool:
        """The host can then go on, since the guest who picks may have gone."""
        return self._left_ms is None and not self.match.over

    def interrupted(self) -> None:
        self._left_ms = None

    def only_holds(self, key: Key) -> bool:
        return key.name in HOLD_KEYS and not self.live.controls.is_taken(key, with_action=True)

    def only_moves(self, key: Key) -> bool:
        return super().only_moves(key) or self.live.controls.turn(key) is not None

    def key(self, key: Key) -> Move | None:
        turn, actor = self.live.controls.turn(key), self.live.controls.actor(key)
        way = turn[1] if turn and turn[0] in self._here else None
        if not self._people and self.match.over:  # whoever watches bots has no keys of their own
            way = BY_WORD.get(key.name)
        is_ours = bool(self._here) or not self._people
        if way in (Direction.LEFT, Direction.RIGHT):
            self._move(way.dx)
        elif self.match.over and is_ours and key.name == "tab":
            return PickMap(self._title, self.live.series.rematch, self.match.seats)
        elif actor in self._here or (key.name == "enter" and (is_ours or self._is_held)):
            return self._play()
        elif key.name == "escape":
            return Go.BACK
        elif self.only_holds(key):
            self.interrupted()
        return None

    @property
    def offers(self) -> tuple[Wish, ...]:
        return Wish.ONWARD, Wish.PREVIOUS, Wish.NEXT

    def refreshed(self) -> Move | None:
        if not (lobby := self.context.lobby):
            return None
        is_attended = self._here or any(p.seat in self._people for p in lobby.people_here)
        if self.match.over and self._people and not is_attended:
            return Go.BACK
        for person, wish in lobby.take_wishes():
            if person.seat in self._people and wish is Wish.ONWARD:
                return self._play()
            if person.seat in self._people and wish in self.offers:
                self._move(1 if wish is Wish.NEXT else -1)
        return None

    @property
    def _title(self) -> str:
        names = [self.match.shown_names[seat] for seat in self._people or self._seats]
        what = "a map" if self.match.over else "the next game"
        if not names:
            return "Pick a map" if self.match.over else "A draw, so the next game is picked for you"
        return f"{listed(names)} {'pick' if names[1:] else 'picks'} {what}"

    def _footer(self, *keys: str) -> Line:
        if self._left_ms is None:
            return hints(*keys)
        seconds = max(1, ceil(self._left_ms / 1000))
        return Span(f"It starts in {seconds} · ", Role.TITLE), *hints(*keys)

    def guest_footer(self) -> Line:
        names = listed(
            [self.match.shown_names[n] for n in self._people if n not in self.live.people]
        )
        return self._footer(names and f"{names}: left and right choose, and Enter plays")

    def closing(self) -> str:
        return ""  # the result below has the match too

    def view(self) -> View:
        controls, is_over, tags = self.live.controls, self.match.over, []
        for place, card in enumerate(self._cards[self._first :][:HAND]):
            name = card.map.name if is_over else f"{card.rules.name.title()} on {card.map.name}"
            role = Role.TITLE if place == self._marked - self._first else Role.TEXT
            tags.append(Tag(label_cell(place), Span(clip(name, CARD_WIDTH), role)))
        marked = line(tags[self._marked - self._first].span.text)  # a small screen has no tags
        keys = [] if self._people else ["Enter play"]
        for person in self._here[:1]:
            action = controls.action_labels[person]
            keys = [f"{controls.labels[person]} choose", f"{action} or Enter play"]
            keys += ["Tab all maps"] if is_over else []
        hold = "" if self._left_ms is None else "Space hold"
        title = Span(self._title, Role.PLAYER if self._seats else Role.TITLE, self._colour)
        return View(
            footer=self._footer(*keys, hold, "Esc back"),
            panel=(marked, line(self._cards[self._marked].rules.summary, Role.TITLE)),
            board=self._board,
            layout=Layout.RESULT,
            banner=score_banner(self.match),
            caption=((title,), BLANK),
            tags=tuple(tags),
        )
