"""The one state machine of the screens. It follows the table in transitions.py."""

from collections.abc import Callable, Iterable, Iterator

from snakeduel.errors import UserError
from snakeduel.input.keys import PASTE, Key
from snakeduel.input.pointer import Action, Pointer
from snakeduel.ui.confirmation import Confirmation
from snakeduel.ui.context import Context
from snakeduel.ui.key_gate import KeyGate
from snakeduel.ui.moves import Go, Move
from snakeduel.ui.screen import Screen
from snakeduel.view.view import BLANK, Layout, Role, View, fitted, line, wrapped

MOST_NOTICES = 3


class Machine:
    """The stack of screens."""

    def __init__(self, context: Context, clock: Callable[[], float]) -> None:
        self.context = context
        self.gate = KeyGate(clock)
        self._clock = clock
        self._work_due_at: float | None = None
        self.stack: list[Screen] = []
        self.exit_messages: list[str] = []  # to print once the display is closed

    def open(self, screen: Callable[..., Screen], *arguments: object) -> None:
        self.context.events.deliver()
        self.stack.append(screen(self.context, *arguments))
        self._follow(self.screen.shown())
        self._tell_gate(by_a_press=True)

    def _tell_gate(self, by_a_press: bool = False) -> None:
        if self.stack:
            self.gate.show(self.screen, (self.screen.page, self.context.confirmation), by_a_press)

    @property
    def screen(self) -> Screen:
        return self.stack[-1]

    @property
    def period(self) -> int | None:
        return self.screen.period if self.stack else None

    @property
    def in_motion(self) -> bool:
        return bool(self.stack) and self.screen.in_motion

    def _follow(self, move: Move | None) -> None:
        """Make a move and any that follow from it, delivering pending events around each."""
        while move is not None:
            self.context.events.deliver()
            self._make(move)
            self.context.events.deliver()
            move = self.screen.shown() if self.stack else None

    def _make(self, move: Move) -> None:
        self.context.confirmation = None
        self._work_due_at = None
        if move is Go.QUIT:
            self.close()
        elif move is Go.BACK:
            self.stack.pop()
        else:
            from snakeduel.ui.transitions import TRANSITIONS, Open

            kind, arguments = (move, ()) if isinstance(move, Go) else (type(move), move)
            target = TRANSITIONS[type(self.screen)][kind]
            if isinstance(target, Open):
                self.stack.append(target.screen(self.context, *arguments))
            else:
                self.stack[-1] = target(self.context, *arguments)

    def close(self) -> None:
        """End the game, letting each open screen save what it holds."""
        context = self.context
        if self.stack:
            context.notices.messages.clear()  # what is added from here on is printed at the end
        context.events.deliver()
        while self.stack:
            with context.notices.reporting_errors():
                if message := self.stack.pop().closing():
                    self.exit_messages.append(message)
        context.events.deliver()
        with context.notices.reporting_errors():
            context.preferences.save()

    def take(self, events: Iterable[Key | Pointer]) -> Iterator[bool]:
        """Handle the keys and clicks that came together, and any that the gate has held back.

        After each one that passes, yield whether the next tick should come at once.
        """
        self._tell_gate()
        self.gate.offer(events)
        for event in self.gate.admitted():
            if not self.stack:
                return
            ticks_now = self._handle(event)
            self._tell_gate(by_a_press=not (isinstance(event, Key) and event.name == PASTE))
            yield ticks_now

    def _as_key(self, pointer: Pointer) -> Key | Pointer:
        """Return the key that a click on a hint names, or else the pointer itself.

        A hint in the footer always counts. The answers to a question are in the panel, where the
        second half of a double click may land, so they count only once they have been in sight for
        a moment.
        """
        is_an_answer = self.context.confirmation and self.gate.is_seen_by_all
        if pointer.line is None or is_an_answer:
            return pointer.hinted_key or pointer
        return pointer

    def _handle(self, key: Key | Pointer) -> bool:
        if isinstance(key, Pointer):
            key = self._as_key(key)
        if isinstance(key, Key) and key.name == PASTE and not self.screen.takes_paste:
            return False
        context = self.context
        is_a_drag = isinstance(key, Pointer) and key.action is not Action.PRESS
        if self.screen.shows_notices and not is_a_drag:
            context.notices.messages.clear()
        context.events.deliver()
        with context.notices.reporting_errors():
            if context.confirmation and self._answers(context.confirmation, key):
                pass
            elif isinstance(key, Pointer):
                self._follow(self.screen.point(key))
            elif self.screen.is_for_muting(key):
                self._toggle_mute()
            elif (move := self.screen.key(key)) is Go.TICK_NOW:
                return True
            else:
                self._follow(move)
        context.events.deliver()
        if not self.in_motion:  # else waiting for the disk could hold up a tick
            with context.notices.reporting_errors():
                context.preferences.save()
        return False

    def _answers(self, asked: Confirmation, key: Key | Pointer) -> bool:
        """Return whether the open question took the key. Any other key goes on to the screen."""
        if isinstance(key, Pointer):
            self.context.confirmation = None if key.action is Action.PRESS else asked
            return True
        self.context.confirmation = None
        if asked.is_yes(key):
            self._follow(asked.act())
        return asked.is_yes(key) or key.name in ("n", "escape")

    def _toggle_mute(self) -> None:
        mute = not self.context.settings.mute
        self.context.preferences.change(mute=mute)
        message = "Sound off" if mute else "Sound on"
        if self.screen.shows_notices:
            self.context.notices.add(message, is_trouble=False)
        else:
            self.context.notices.hint(message)

    def tick(self, elapsed_ms: int) -> None:
        """Called from the signal handler. Events stay in their queue, and no screen changes."""
        if self.stack:
            self.screen.tick(elapsed_ms)

    def after_tick(self) -> None:
        """Called on the main thread after each tick, before anything else."""
        if self.stack:
            self._run(self.screen.after_tick)

    @property
    def work_timeout(self) -> float | None:
        """Seconds until the top screen's work is due, counted from when it first had some."""
        delay = self.screen.work_delay if self.stack else None
        if delay is None:
            self._work_due_at = None
            return None
        if self._work_due_at is None or not delay:
            self._work_due_at = self._clock() + delay
        return max(0.0, self._work_due_at - self._clock())

    def work(self) -> None:
        self._work_due_at = None
        self._run(self.screen.work)

    def _run(self, step: Callable[[], Move | None]) -> None:
        self.context.events.deliver()
        try:  # this runs after every tick, and a context manager would cost more than the rest
            self._follow(step())
        except UserError as error:
            self.context.notices.add(str(error))
        self._tell_gate()

    def interrupt(self) -> None:
        if self.stack:
            self._run(self.screen.interrupted)

    def lose_focus(self) -> None:
        if self.stack and self.screen.pauses_without_focus:
            self.interrupt()

    def refresh(self) -> None:
        """Tell the top screen that a bot or the network has news.

        A guest's wish is dropped if it comes before the page has been seen, since it was meant for
        the page before.
        """
        if self.stack:
            self._tell_gate()
            if self.context.lobby and not self.gate.is_seen_by_all:
                self.context.lobby.forget_passing_wishes()
            self._run(self.screen.refreshed)

    def guest_view(self) -> View:
        """Return what guests see: the match or the lobby, but not the host's menus or notices."""
        from snakeduel.evening.lobby.state import LOBBY_WISHES

        for screen in reversed(self.stack):
            if (view := screen.guest_view()) is not None:
                if view.offers and screen is not self.screen:  # the top screen takes wishes
                    view = view._replace(offers=tuple(w for w in view.offers if w in LOBBY_WISHES))
                return _in_colour(view, screen)
        return View()

    def view(self) -> View:
        self._tell_gate()
        view = _in_colour(self.screen.view(), self.screen)
        if (asked := self.context.confirmation) and self.in_motion:
            view = asked.under(view)
        elif asked:
            view = asked.over(view, self.context.size.columns)
        elif self.screen.is_ready and not self.gate.is_seen:
            view = view._replace(footer=BLANK)  # the keys are named once they work
        elif (footer := fitted(view.footer, self.context.size.columns)) != view.footer:
            view = view._replace(footer=footer)
        if self.screen.takes_shortcuts:
            view = view._replace(takes_shortcuts=True)
        messages = self.context.notices.messages
        if not messages or not self.screen.shows_notices:
            return view
        width = self.context.size.columns - 6
        lines = []
        for message in messages[:MOST_NOTICES]:
            lines += wrapped(message, width, self.context.notices.role_of(message))
        if len(messages) > MOST_NOTICES:
            lines.append(line(f"and {len(messages) - MOST_NOTICES} more", Role.WARNING))
        if view.has_preview and not view.banner:
            return view._replace(panel=tuple(lines), board=None, caption=(), takes_mouse=False)
        if view.layout is Layout.TITLE and len(lines) > 1:  # the logo makes room
            view = view._replace(layout=Layout.BOARD)
        panel = (*view.panel, BLANK, *lines) if view.panel else tuple(lines)
        return view._replace(panel=panel, focus=len(panel) - 1)


def _in_colour(view: View, screen: Screen) -> View:
    return view._replace(colours=colours) if (colours := screen.colours) else view
