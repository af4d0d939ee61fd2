"""Joining a network game, and being a guest in one."""

from functools import partial

from snakeduel.arena.grid import GameMap
from snakeduel.errors import UserError
from snakeduel.formats.keysets import KEYBOARD_SEATS
from snakeduel.formats.setting_readers import check_names
from snakeduel.formats.settings import distinct_names
from snakeduel.input.keys import Controls, Key, stray_letter_hint
from snakeduel.lineup.lobby import plain_code
from snakeduel.lineup.ports import GuestPhase, HostLink
from snakeduel.picture.board import Board
from snakeduel.picture.view import BLANK, Line, Role, Span, View, hints, line, too_small
from snakeduel.text import MAX_NAME_COLUMNS, short_name
from snakeduel.ui.context import Context
from snakeduel.ui.menu import MenuItem, MenuScreen, Prompt
from snakeduel.ui.moves import (
    Go,
    JoinGame,
    Move,
)
from snakeduel.ui.screen import Screen

JOIN_QUESTIONS = ("Address", "Code")
STILL_FRAME_MS = 500  # a guest has no timer, so its hints are timed by the host's frames


class Join(MenuScreen):
    """Asks for a host's address and code."""

    title = "Join a game"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._answers = ["", ""]  # for each of JOIN_QUESTIONS
        self._people = 1

    def items(self) -> list[MenuItem]:
        asked = [
            MenuItem(
                JOIN_QUESTIONS[row],
                partial(self._ask, row),
                text or "…",
                note="The host's lobby shows it.",
            )
            for row, text in enumerate(self._answers)
        ]
        people = MenuItem("People here", None, str(self._people), self._count, "At this keyboard.")
        own = self.context.settings.names[0]
        ask = partial(self.ask, Prompt("Your name", own, self._rename, MAX_NAME_COLUMNS))
        name = MenuItem("Your name", ask, own, note="The host keeps your scores by it.")
        return [*asked, MenuItem("Join", self._join), name, people, MenuItem("Back", Go.BACK)]

    def _ask(self, row: int) -> None:
        def accept(text: str) -> None:
            self._answers[row] = text
            self.cursor += 1

        self.ask(Prompt(JOIN_QUESTIONS[row], self._answers[row], accept, width=50))

    def _rename(self, name: str) -> None:
        names = distinct_names([name, *self.context.settings.names[1:]])
        self.context.preferences.change(names=check_names(list(names)))

    def _count(self, by: int) -> None:
        self._people = (self._people + by - 1) % KEYBOARD_SEATS + 1

    def _join(self) -> Move:
        address, code = self._answers
        if not address or not code:
            raise UserError("Type the host's address and code first.")
        names = self.context.settings.names[: self._people]
        columns = self.context.size.columns
        return JoinGame(self.context.network.join(address, plain_code(code), names, columns))


class GuestScreen(Screen):
    """Shows the host's screens, with this keyboard's own keys."""

    shows_notices = False

    def __init__(self, context: Context, link: HostLink) -> None:
        super().__init__(context)
        self._link = link
        self._controls = Controls(context.settings, len(self._link.names))
        self._leaving = False

    def is_for_steering(self, key: Key) -> bool:
        is_in_a_match = self._link.phase in (GuestPhase.PLAY, GuestPhase.WAIT)
        return is_in_a_match and self._controls.is_taken(key, self._link.has_action_key)

    def key(self, key: Key) -> Move | None:
        link = self._link
        self.context.notices.flash("")
        leaving, self._leaving = self._leaving, False
        if link.namesake and key.name in ("y", "n") and not self.is_for_steering(key):
            link.claim(key.name == "y")
        elif link.phase is not GuestPhase.LOBBY and (turn := self._controls.turn(key)):
            link.turn(*turn)
        elif link.has_action_key and (person := self._controls.actor(key)) is not None:
            if not key.is_repeat:
                link.press_action(person)
        elif key.name == "escape":
            if leaving or link.phase in (GuestPhase.CONNECTING, GuestPhase.LOBBY):
                return self._leave()
            self._leaving = True
        elif key.name in ("enter", "space") and link.phase is GuestPhase.LOBBY:
            link.set_ready(not link.ready)
        elif key.name == "k" and link.phase is GuestPhase.LOBBY and link.game_map:
            self._keep(link.game_map)
        elif link.phase is GuestPhase.PLAY:
            self.context.notices.hint(stray_letter_hint(key, self._labels))
        return None

    def _keep(self, game_map: GameMap) -> None:
        try:
            self.context.notices.hint(
                f"It is in your maps, as {self.context.store.maps.keep(game_map)}"
            )
        except UserError as error:
            self.context.notices.hint(str(error))

    @property
    def _labels(self) -> list[str]:
        return (
            self._controls.labels_with_action
            if self._link.has_action_key
            else self._controls.labels
        )

    @property
    def in_motion(self) -> bool:
        return self._link.phase is GuestPhase.PLAY

    def interrupted(self) -> None:
        """Report the new width to the host. A guest cannot pause."""
        self._link.resize(self.context.size.columns)

    def refreshed(self) -> Move | None:
        self.context.notices.let_time_pass(self._link.view.glide_ms or STILL_FRAME_MS)
        self._link.resize(self.context.size.columns)
        if not self._link.ended:
            return None
        self.context.notices.add(self._link.ended)
        return self._leave()

    def _leave(self) -> Move:
        self.context.network.hang_up()
        return Go.BACK

    def view(self) -> View:
        link, size = self._link, self.context.size
        if link.phase is GuestPhase.CONNECTING:
            return View(footer=hints("Esc cancel"), panel=(line("Joining…"),))
        view = link.view
        if link.phase is GuestPhase.LOBBY and link.game_map:
            caption = (line(link.game_map.name, Role.TITLE), hints("K keeps a copy"))
            view = view._replace(board=Board.of_map(link.game_map), preview=True, caption=caption)
        elif view.board and not size.fits(view.board):
            view = View(view.header, panel=(*too_small(view.board, size), BLANK, *view.panel))
        panel = tuple(tuple(map(self._own_keys, spans)) for spans in view.panel)
        tags = tuple(
            tag._replace(span=self._own_keys(tag.span))
            for tag in view.tags
            if self._is_for_us(tag.span)
        )
        return view._replace(footer=self._footer(), panel=panel, tags=tags)

    def _is_for_us(self, span: Span) -> bool:
        """Return False for a label that names the keys of a seat that is not ours."""
        return span.role is not Role.KEYS or span.player in self._link.seats

    def _own_keys(self, span: Span) -> Span:
        if span.role is not Role.KEYS:
            return span
        labels = dict(zip(self._link.seats, self._labels, strict=True))
        return span._replace(text=labels.get(span.player, ""))

    def _footer(self) -> Line:
        link = self._link
        if self._leaving:
            return line("Esc again leaves the game", Role.WARNING)
        if link.namesake:
            question = f"Are you the {link.namesake} who left? Y takes that seat · N is someone new"
            return line(question, Role.WARNING)
        if self.context.notices.flashing:
            return self.context.notices.flashing
        if link.phase is GuestPhase.LOBBY:
            you = f"You are {' and '.join(link.names)}"
            return hints(you, "Enter not ready" if link.ready else "Enter ready", "Esc leave")
        watching = "Watching until your seat is ready" if set(link.seats) == {None} else ""
        if link.phase is GuestPhase.WAIT:
            return link.view.footer or hints("Waiting for the host", watching, "Esc leave")
        people = zip(link.names, self._labels, link.seats, strict=True)
        playing = [f"{short_name(name)} {keys}" for name, keys, seat in people if seat is not None]
        return link.view.footer or hints(*playing, watching, "Esc leave")
