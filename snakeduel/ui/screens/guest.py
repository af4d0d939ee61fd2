"""Being a guest in a network game."""

from snakeduel.arena.grid import Direction, GameMap
from snakeduel.errors import UserError
from snakeduel.evening.lobby.link import GuestPhase, HostLink
from snakeduel.evening.lobby.state import Wish
from snakeduel.formats.replays import parse_replay
from snakeduel.input.keys import Controls, Key, stray_letter_hint
from snakeduel.match.person import COLOURS
from snakeduel.text import listed, short_name
from snakeduel.ui.context import Context
from snakeduel.ui.moves import Go, Move
from snakeduel.ui.screen import Screen
from snakeduel.view.board import Board
from snakeduel.view.view import BLANK, Layout, Line, Role, Span, View, hints, line, too_small

WISH_KEYS = {
    GuestPhase.LOBBY: {"c": Wish.COLOUR, "t": Wish.TEAM},
    GuestPhase.PLAY: {"space": Wish.PAUSE, "p": Wish.PAUSE},
    GuestPhase.WAIT: {"enter": Wish.ONWARD, "space": Wish.ONWARD, "r": Wish.REPLAY},
}
STILL_FRAME_MS = 500  # a guest has no timer, so its hints are timed by the host's frames


def _wish_for(key: Key, phase: GuestPhase) -> Wish | None:
    """Return what a guest asks the host for with this key, if anything.

    A key's position counts as well as its letter, because on Colemak the key that types R steers.
    """
    wishes = WISH_KEYS.get(phase, {})
    return wishes.get(key.name) or wishes.get(key.position)


class GuestScreen(Screen):
    """Shows the host's screens, with this keyboard's own keys."""

    def __init__(self, context: Context, link: HostLink, has_files: bool = True) -> None:
        super().__init__(context)
        self._link = link
        self._controls = Controls(context.settings, len(self._link.names))
        self._has_files = has_files  # a guest by ssh has nowhere to keep a map
        self._chooser = 0  # the person here whose colour and team the keys change

    @property
    def is_menu(self) -> bool:
        return not self.in_motion

    @property
    def page(self) -> object:
        """A value that changes with the host's screen, since each offers different choices."""
        link = self._link
        return link.phase, link.namesake, link.phase is GuestPhase.WAIT and link.view.offers

    @property
    def seconds_to_see(self) -> float:
        return 0 if self.in_motion else super().seconds_to_see

    def only_moves(self, key: Key) -> bool:
        return self._controls.turn(key) is not None

    def is_for_steering(self, key: Key) -> bool:
        is_in_a_match = self._link.phase in (GuestPhase.PLAY, GuestPhase.WAIT)
        return is_in_a_match and self._controls.is_taken(key, self._link.has_action_key)

    def key(self, key: Key) -> Move | None:
        link = self._link
        self.context.notices.flash("")
        if link.namesake and key.name in ("y", "n") and not self.is_for_steering(key):
            link.claim(key.name == "y")
        elif link.phase is not GuestPhase.LOBBY and (turn := self._controls.turn(key)):
            link.turn(*turn)
            if link.phase is GuestPhase.WAIT:
                is_onward = turn[1] in (Direction.RIGHT, Direction.DOWN)
                link.ask(turn[0], Wish.NEXT if is_onward else Wish.PREVIOUS)
        elif (person := self._controls.actor(key)) is not None and Wish.NEXT in link.view.offers:
            link.ask(person, Wish.ONWARD)
        elif link.has_action_key and person is not None:
            if not key.is_repeat:
                link.press_action(person)
        elif key.name == "g" and link.phase is GuestPhase.WAIT:
            if self._has_files:
                link.ask(0, Wish.GIF)
        elif key.name == "escape":
            if link.phase in (GuestPhase.CONNECTING, GuestPhase.LOBBY):
                return self._leave()
            self.confirm("Leave the game?", self._leave)
        elif key.name in ("enter", "space") and link.phase is GuestPhase.LOBBY:
            link.set_ready(not link.ready)
        elif (
            key.name == "k" and link.phase is GuestPhase.LOBBY and link.game_map and self._has_files
        ):
            self._keep(link.game_map)
        elif key.name == "tab" and link.phase is GuestPhase.LOBBY:
            self._chooser = (self._chooser + 1) % len(link.names)
        elif wish := _wish_for(key, link.phase):
            is_for_all = wish in (Wish.ONWARD, Wish.PAUSE)
            for person in range(len(link.names)) if is_for_all else [self._chooser]:
                link.ask(person, wish)
        elif link.phase is GuestPhase.PLAY:
            self.context.notices.hint(stray_letter_hint(key, self._labels))
        return None

    def _keep(self, game_map: GameMap) -> None:
        try:
            self.context.notices.hint(
                f"The map is now in your maps, as {self.context.store.maps.keep(game_map)}"
            )
        except UserError as error:
            self.context.notices.hint(str(error))

    @property
    def _labels(self) -> list[str]:
        return self._controls.labels_for(self._link.has_action_key)

    @property
    def in_motion(self) -> bool:
        return self._link.phase is GuestPhase.PLAY

    def interrupted(self) -> None:
        """Report the new size to the host. A guest can only ask for a pause."""
        self._link.resize(self.context.size)

    def refreshed(self) -> Move | None:
        self.context.notices.let_time_pass(self._link.view.glide_ms or STILL_FRAME_MS)
        self._link.resize(self.context.size)
        if self.in_motion:  # what was said on a result has been seen
            self.context.notices.messages.clear()
        if self._link.replay:
            self._make_gif()
        if not self._link.ended:
            return None
        self.context.notices.add(self._link.ended)
        return self._leave()

    def _make_gif(self) -> None:
        context = self.context
        text = self._link.replay
        self._link.replay = ""
        with context.notices.reporting_errors():
            recording = parse_replay(text.encode(errors="replace"))
            context.gifs.make(recording, recording.ticks, context.settings.theme)

    @property
    def shows_notices(self) -> bool:  # type: ignore[override]
        return self._link.phase is GuestPhase.WAIT

    def _leave(self) -> Move:
        self.context.network.hang_up()
        return Go.BACK

    def view(self) -> View:
        link = self._link
        size = self.context.size
        if link.phase is GuestPhase.CONNECTING:
            return View(footer=hints("Esc cancel"), panel=(line("Joining…"),))
        view = link.view
        if link.phase is GuestPhase.LOBBY and link.game_map:
            caption = (
                line(link.game_map.name, Role.TITLE),
                hints("K keeps a copy of this map" * self._has_files),
            )
            view = view._replace(
                board=Board.of_map(link.game_map), layout=Layout.LIST, caption=caption
            )
        elif view.board and not (view.has_preview or size.fits(view.board)):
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
        if link.is_silent:
            return line("The host is not answering. Wait, or press Esc to leave.", Role.WARNING)
        if link.namesake:
            question = f"Are you the {link.namesake} who left? Y takes that seat · N is someone new"
            return line(question, Role.WARNING)
        if self.context.notices.flashing:
            return self.context.notices.flashing
        if link.phase is GuestPhase.LOBBY:
            you = f"You are {short_name(link.names[self._chooser])}"
            if (seat := link.seats[self._chooser]) is not None:
                colour = dict(enumerate(link.view.colours)).get(seat, seat)
                you += f", in {COLOURS[colour % len(COLOURS)]}"
            you += " (Tab: next)" if link.names[1:] else ""
            keys = WISH_KEYS[link.phase].items()
            choices = [f"{key.upper()} {wish}" for key, wish in keys if wish in link.view.offers]
            return hints(
                you, "Enter not ready" if link.ready else "Enter ready", *choices, "Esc leave"
            )
        watching = f"Watching: {listed(link.watching)}" if link.watching else ""
        has_seat = set(link.seats) != {None}
        watching = watching if has_seat else "You are watching"
        if link.phase is GuestPhase.WAIT:
            offers = link.view.offers
            onward = "Enter ask to go on" if has_seat and Wish.ONWARD in offers else watching
            replay = "R replay for all" if Wish.REPLAY in offers else ""
            gif = "G GIF" if link.view.banner and self._has_files else ""
            waiting = hints("Waiting for the host", onward, replay, gif, "Esc leave")
            return link.view.footer or waiting
        people = zip(link.names, self._labels, link.seats, strict=True)
        playing = [f"{short_name(name)} {keys}" for name, keys, seat in people if seat is not None]
        return link.view.footer or hints(*playing, watching or "Space ask to pause", "Esc leave")
