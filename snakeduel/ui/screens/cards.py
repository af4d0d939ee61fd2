"""The one way to pick what is played next: from three cards, with your own keys."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import ceil
from random import Random

from snakeduel.arena.grid import BY_WORD
from snakeduel.errors import UserError
from snakeduel.evening.cards import HAND, Card, is_played_twice, map_cards
from snakeduel.evening.lobby.state import Wish
from snakeduel.input.keys import HOLD_KEYS, Key
from snakeduel.input.pointer import Action, Pointer
from snakeduel.text import listed
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.moves import Go, Move, PickMap
from snakeduel.ui.screens.hand import Hand
from snakeduel.ui.screens.match_screen import MatchScreen
from snakeduel.view.commentary import score_banner
from snakeduel.view.view import Line, Role, Span, View, hints, line

SHOWING_MS = 2500  # how long the cards are shown when no person picks
THINKING_MS = 4500  # the time to pick, among games that the picker knows
READING_MS = 9000  # the time to pick if one of the games is new, or after a key
PLAYING_MS = 60_000  # the demo stops this long after the last key, so an idle screen sleeps


class Cards(MatchScreen):
    """Offers three cards, from which a player picks a cup's next game or a rematch's map.

    A pick opens that round or match and closes this screen. The result screen below then goes on to
    the new round.
    """

    is_for_a_rival = True

    def __init__(self, context: Context, live: LiveMatch, seats: Sequence[int]) -> None:
        super().__init__(context, live)
        match = self.match
        self._seats = seats
        self._people = [seat for seat in seats if not match.seats[seat].is_bot]
        self._here = [person for person, seat in enumerate(live.people) if seat in seats]
        self._deck = self._new_deck()
        self._cards = list(islice(self._deck, HAND))
        if not self._cards:
            raise UserError("No other map suits everyone's screen.")
        self._hand = Hand(match.seats, names_the_game=not match.over)
        self._first = 0
        self._marked = 0
        self._idle_ms = 0
        self._left_ms = self._time_to_pick()
        by_chance = Random(match.next_seed).randrange(len(self._cards))
        self._mark(len(self._cards) // 2 if self._people else by_chance)

    def _new_deck(self) -> Iterator[Card]:
        match = self.match
        if not match.over:
            return iter(self.live.series.hand())
        cup = match.config.cup
        rules = cup.rules.get(cup.first_mode, match.rules) if cup else match.rules
        return map_cards(self.context, match.seats, rules, match.next_seed, [match.arena.map.name])

    def _time_to_pick(self) -> int | None:
        if self.match.over:
            return None
        if not self._people:
            return SHOWING_MS
        return READING_MS if any(map(self._is_new, self._cards)) else THINKING_MS

    def _is_new(self, card: Card) -> bool:
        return not set(self._people).isdisjoint(self.live.unaware_of(card.rules.name))

    def _mark(self, place: int) -> None:
        self._cards += islice(self._deck, max(0, place + 1 - len(self._cards)))
        self._marked = max(0, min(place, len(self._cards) - 1))
        self._first = max(min(self._first, self._marked), self._marked - HAND + 1)
        self._hand.show(self._cards[self._first :][:HAND], self._marked - self._first)

    def _move(self, by: int) -> None:
        self._mark(self._marked + by)
        self._idle_ms = 0
        if self._left_ms is not None:
            self._left_ms = READING_MS

    def _play(self) -> Move:
        card = self._cards[self._marked]
        self._left_ms = None
        if self.match.over:
            self.live.series.rematch(card.key)
        else:
            self.live.next_round(card)
        return Go.BACK

    def shown(self) -> Move | None:
        return None if self.live.series.match is self.match else Go.BACK  # picked from the list

    @property
    def period(self) -> int | None:
        return self._cards[self._marked].rules.tick_ms if self._idle_ms < PLAYING_MS else None

    @property
    def in_motion(self) -> bool:
        return False

    def tick(self, elapsed_ms: int) -> None:
        self._idle_ms += elapsed_ms
        self._hand.advance()
        if self._left_ms is not None:
            self._left_ms -= elapsed_ms

    def after_tick(self) -> Move | None:
        return self._play() if self._left_ms is not None and self._left_ms <= 0 else None

    @property
    def _is_held(self) -> bool:
        """Whether the clock for picking a cup's next game has been stopped.

        The host's Enter then plays the marked card, since the guest who picks may have gone.
        """
        return self._left_ms is None and not self.match.over

    def interrupted(self) -> None:
        self._left_ms = None

    def only_holds(self, key: Key) -> bool:
        return key.name in HOLD_KEYS and not self.live.controls.is_taken(key, with_action=True)

    def only_moves(self, key: Key) -> bool:
        return super().only_moves(key) or self.live.controls.turn(key) is not None

    def key(self, key: Key) -> Move | None:
        turn = self.live.controls.turn(key)
        way = turn[1] if turn and turn[0] in self._here else None
        if not self._people and self.match.over:  # whoever watches bots has no keys of their own
            way = BY_WORD.get(key.name)
        is_ours = bool(self._here) or not self._people
        is_enter = key.name == "enter" and (is_ours or self._is_held)
        if way:
            self._move(way.dx + way.dy)
        elif self.match.over and is_ours and key.name == "tab":
            return PickMap(self._title, self.live.series.rematch, self.match.seats)
        elif is_enter or self.live.controls.actor(key) in self._here:
            return self._play()
        elif key.name == "escape":
            return Go.BACK
        elif self.only_holds(key):
            self.interrupted()
        return None

    def point(self, pointer: Pointer) -> Move | None:
        """A click marks a card, and a second one plays it."""
        place = self._hand.place_under(pointer, self.context.map_chooser.size)
        if pointer.action is not Action.PRESS or place is None or not self._here:
            return None
        if self._first + place == self._marked:
            return self._play()
        self._move(self._first + place - self._marked)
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
        guests = [self.match.shown_names[n] for n in self._people if n not in self.live.people]
        return self._footer(f"{listed(guests)}: steer to choose, Enter to play" if guests else "")

    def closing(self) -> str:
        return ""  # the result screen below this one saves the match

    def _keys(self) -> list[str]:
        controls = self.live.controls
        if not self._here:
            return [] if self._people else ["Enter play"]
        person = self._here[0]
        keys = [
            f"{controls.labels[person]} choose",
            f"{controls.action_labels[person]} or Enter play",
        ]
        return [*keys, "Tab all maps"] if self.match.over else keys

    def view(self) -> View:
        hold = "" if self._left_ms is None else "Space hold"
        role = Role.PLAYER if self._seats else Role.TITLE
        title = Span(self._title, role, next(iter(self._seats), 0))
        card = self._cards[self._marked]
        caption: list[Line] = [(title,), line(card.rules.summary, Role.TITLE)]
        if not self.match.over and is_played_twice(card.map, self.match.seats):
            caption[0] += line(" · This map is played twice, from both sides", Role.DIM)
        return self._hand.view(self.context.map_chooser.size)._replace(
            takes_mouse=True,
            footer=self._footer(*self._keys(), hold, "Esc back"),
            banner=score_banner(self.match),
            caption=tuple(caption),
            glide_ms=self.period or 0,
        )
