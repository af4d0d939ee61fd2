"""Spare lives for the weaker players."""

from functools import partial

from snakeduel.lineup.lobby import LobbyState
from snakeduel.lineup.match_setup import rules_of
from snakeduel.match.config import MOST_HANDICAP
from snakeduel.text import spare_lives
from snakeduel.ui.context import Context
from snakeduel.ui.menu import MenuItem, MenuScreen, setting_item
from snakeduel.ui.moves import Go, Handicap


def handicap_items(
    context: Context, names: list[str], lobby: LobbyState | None = None
) -> list[MenuItem]:
    """Return the Handicap row, or no rows in a mode where spare lives have no effect."""
    if not rules_of(context.preferences).takes_handicaps:
        return []
    settings = context.settings
    lives = lobby.lives if lobby else settings.lives
    given = [f"{name} +{n}" for name, n in zip(names, lives, strict=False) if n]
    if settings.catch_up:
        given.append("catch-up")
    summary = ", ".join(given) if len(given) < 3 else "several"
    note = "Spare lives, to even out a match."
    return [MenuItem("Handicap", partial(Handicap, names, lobby), summary or "none", note=note)]


class Handicaps(MenuScreen):
    """Each seat's spare lives, and the catch-up rule."""

    title = "Handicap"

    def __init__(self, context: Context, names: list[str], lobby: LobbyState | None) -> None:
        super().__init__(context)
        self._names, self._lobby = names, lobby

    @property
    def _lives(self) -> list[int]:
        given = self._lobby.lives if self._lobby else self.context.settings.lives
        return [given[seat] if seat < len(given) else 0 for seat in range(len(self._names))]

    def items(self) -> list[MenuItem]:
        note = "In each round. A crash uses one up, and the snake comes back."
        seats = [
            MenuItem(name, None, spare_lives(self._lives[seat]), partial(self._give, seat), note)
            for seat, name in enumerate(self._names)
        ]
        catch_up = setting_item(self.context, "catch_up")
        return [*seats, catch_up, MenuItem("Back", Go.BACK)]

    def _give(self, seat: int, by: int) -> None:
        lives = self._lives
        lives[seat] = (lives[seat] + by) % (MOST_HANDICAP + 1)
        if self._lobby:
            self._lobby.lives = tuple(lives)
        else:
            self.context.preferences.change(lives=tuple(lives))
