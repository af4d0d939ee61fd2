"""What the warm-up, the countdown and the round have in common."""

from snakeduel.arena.grid import Direction
from snakeduel.arena.snake import Snake
from snakeduel.evening.lobby.state import Wish
from snakeduel.input.keys import PAUSE_KEYS, Key, stray_letter_hint
from snakeduel.ui.moves import Move, Pause
from snakeduel.ui.screens.match_screen import MatchScreen
from snakeduel.view.view import Role, Span, Tag


class SteeringScreen(MatchScreen):
    """A screen on which keys steer."""

    shows_notices = False

    @property
    def period(self) -> int | None:
        return self.match.in_play.pace.period

    @property
    def is_menu(self) -> bool:
        return False

    @property
    def seconds_to_see(self) -> float:
        """Keys are taken at once here, because a pause must never wait."""
        return 0

    def interrupted(self) -> Move:
        return Pause(self.live)

    def refreshed(self) -> Move | None:
        self.take_wishes(Wish.PAUSE, "for a pause", "Space pauses")
        return None

    def key(self, key: Key) -> Move | None:
        if turn := self.live.controls.turn(key):
            person, direction = turn
            return self.steer(self.live.people[person], direction)
        if self.match.round.has_action_key and (actor := self.live.controls.actor(key)) is not None:
            if not key.is_repeat:
                self.match.in_play.press_action(self.live.people[actor])
            return None
        if key.name in (*PAUSE_KEYS, "?"):  # Help is in the pause menu
            return self.interrupted()
        self.other_key(key)
        return None

    def steer(self, seat: int, direction: Direction) -> Move | None:
        self.match.in_play.steer(seat, direction)
        return None

    def other_key(self, key: Key) -> None:
        self.context.notices.hint(stray_letter_hint(key, self.live.who_has_which_keys()))

    def tag(self, snake: Snake, remark: str) -> Tag:
        return self.tag_saying(snake, f"{self.match.shown_names[snake.index]} {remark}".strip())

    def tag_saying(self, snake: Snake, text: str) -> Tag:
        """Return a label beside the snake's head, out of its path."""
        x, y = snake.body[0]
        below = y == 0 or (snake.heading is Direction.UP and y + 1 < self.match.arena.map.height)
        return Tag((x, y + 1 if below else y - 1), Span(text, Role.PLAYER, snake.index))

    def keys_tag(self, snake: Snake, name: Tag) -> Tag:
        """Return the keys that steer a snake, on the other side from its name."""
        x, y = snake.body[0]
        other_side = x, max(0, min(2 * y - name.cell[1], self.match.arena.map.height - 1))
        keys = dict(zip(self.live.people, self.live.key_labels, strict=True))
        return Tag(other_side, Span(keys.get(snake.index, "network"), Role.KEYS, snake.index))

    def action_tag(self, snake: Snake, deed: str) -> Tag:
        """Return a label such as "Press E to dash" beside the snake's head."""
        words = f"Press {self.live.action_key_of(snake.index)} to {deed}"
        return self.tag_saying(snake, words)
