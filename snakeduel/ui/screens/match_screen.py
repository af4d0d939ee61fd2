"""What the screens of a match have in common."""

from functools import partial

from snakeduel.evening.lobby.state import Wish
from snakeduel.input.keys import Key
from snakeduel.text import short_name
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.screen import Screen
from snakeduel.view.commentary import deaths_in_words
from snakeduel.view.status import MatchStatus, match_status
from snakeduel.view.view import BLANK, Line, Role, View, wrapped

NEWS_COLUMNS = 50


class MatchScreen(Screen):
    """A screen that holds a match, and so must save it if the game ends."""

    def __init__(self, context: Context, live: LiveMatch) -> None:
        super().__init__(context)
        self.live = live
        self.match = live.match
        self._asked_for = ""
        self._status = MatchStatus(live.match)

    @property
    def colours(self) -> tuple[int, ...]:
        return self.match.recording.colours

    @property
    def board_fits(self) -> bool:
        return self.context.size.fits(self.live.picture.board)

    @property
    def pauses_without_focus(self) -> bool:
        return bool(self.live.people) and self.match.venue.pauses_without_focus

    @property
    def deaths(self) -> list[str]:
        """A sentence for each death of the latest tick."""
        return deaths_in_words(self.match.round.latest_falls, self.match.shown_names)

    def is_for_steering(self, key: Key) -> bool:
        return self.live.controls.is_taken(key, self.match.round.has_action_key)

    def header(self) -> Line:
        return self._status.line(self.context.size.columns)

    def guest_news(self) -> list[Line]:
        news = " · ".join(filter(None, (self.live.absences.news, self._asked_for)))
        return wrapped(news, NEWS_COLUMNS, Role.WARNING)

    def take_wishes(self, hosts_choice: Wish, words: str, advice: str = "") -> dict[Wish, str]:
        """Take the guests' wishes, and return the name of the guest who made each.

        Only the host can grant `hosts_choice`, so that wish is announced to everyone, as in "Bo
        asks for a pause", where `words` is "for a pause".
        """
        wishes = self.context.lobby.take_wishes() if self.context.lobby else []
        for person, wish in wishes:
            if wish is hosts_choice and person.seat is not None:
                self._asked_for = f"{short_name(person.name)} asks {words}"
                self.context.notices.flash(self._asked_for, advice)
        return {wish: short_name(person.shown_name) for person, wish in wishes}

    @property
    def offers(self) -> tuple[Wish, ...]:
        """What guests can ask for while the snakes stand still."""
        return ()

    def guest_footer(self) -> Line:
        """Return the footer for guests. They have their own keys, so ours are left out."""
        return BLANK

    def guest_panel(self, view: View) -> View:
        """Return the view with only as much of its panel as guests should see."""
        return view

    def guest_view(self) -> View | None:
        if not self.match.venue.is_shown_to_guests:
            return None
        view = self.guest_panel(self.view())
        return view._replace(
            header_for=None if view.banner else partial(match_status, self.match),
            footer=self.guest_footer(),
            board=view.board if view.banner else self.live.picture.board,
            offers=self.offers,
        )

    def closing(self) -> str:
        return "the match is saved: choose Continue in the menu" if self.live.leave() else ""
