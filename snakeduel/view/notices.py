"""Messages for the player that belong to no one screen."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from snakeduel.errors import UserError
from snakeduel.view.view import BLANK, Line, Role, Span, line

FLASH_MS = 2500
HINT_MS = 2000


class Notices:
    """Messages that wait in a box for a key, and one that flashes under a moving board."""

    def __init__(self, messages: Iterable[str] = ()) -> None:
        self.messages = list(messages)
        self.flashing: Line = BLANK
        self.news: Line = BLANK  # the flashing line for guests, blank for a local hint
        self._flash_ms = 0
        self._harmless: set[str] = set()

    def add(self, message: str, is_trouble: bool = True) -> None:
        if message not in self.messages:
            self.messages.append(message)
        if not is_trouble:
            self._harmless.add(message)

    def role_of(self, message: str) -> Role:
        return Role.TITLE if message in self._harmless else Role.WARNING

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        """Turn a failure to read or write into a message, so that the game goes on."""
        try:
            yield
        except UserError as error:
            self.add(str(error))

    def flash(self, news: str, advice: str = "") -> None:
        """Flash news of the match, which guests see too. They do not see the advice."""
        self.news = line(news, Role.WARNING) if news else BLANK
        self.flashing = (*self.news, Span(f" · {advice}", Role.TITLE)) if advice else self.news
        self._flash_ms = FLASH_MS

    def hint(self, message: str) -> None:
        """Flash a hint that only the people at this keyboard see."""
        if message:
            self.flashing = line(message, Role.TITLE)
            self.news = BLANK
            self._flash_ms = HINT_MS

    def let_time_pass(self, milliseconds: int) -> None:
        """Count the flashing message down. Only time in play counts, so a pause hides nothing."""
        self._flash_ms -= milliseconds
        if self._flash_ms <= 0:
            self.flashing = self.news = BLANK
