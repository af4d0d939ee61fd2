"""What the screens of a match have in common."""

from snakeduel.match.config import Venue
from snakeduel.picture.status import match_status
from snakeduel.picture.view import Line, Role, View, wrapped
from snakeduel.ui.context import Context
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.screen import Screen

NEWS_COLUMNS = 50


class MatchScreen(Screen):
    """A screen that holds a match, and so must save it if the game ends."""

    def __init__(self, context: Context, match: LiveMatch) -> None:
        super().__init__(context)
        self.match = match
        self.runner = match.runner

    @property
    def board_fits(self) -> bool:
        return self.context.size.fits(self.match.picture.board)

    def header(self) -> Line:
        return match_status(self.runner, self.context.size.columns)

    def guest_news(self) -> list[Line]:
        return wrapped(self.match.absences.news, NEWS_COLUMNS, Role.WARNING)

    def guest_view(self) -> View | None:
        if self.match.venue is not Venue.NETWORK:
            return None
        view = self.view()
        news = tuple(span for span in view.footer if span.role is Role.WARNING)  # not our keys
        return view._replace(footer=news, board=self.match.picture.board)

    def closing(self) -> str:
        return "the match is saved: choose Continue in the menu" if self.match.leave() else ""
