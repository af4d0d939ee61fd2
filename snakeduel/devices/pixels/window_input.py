"""SDL's keyboard, mouse and controller events, as the screens see them."""

from collections.abc import Callable
from contextlib import suppress
from string import ascii_lowercase
from types import ModuleType
from typing import Any

from snakeduel.devices.display import Alert, Input
from snakeduel.input.keys import ACTION, CLEAR_LINE, PASTE, REDO, SAVE, UNDO, Key
from snakeduel.input.pointer import Action, Pointer, Target
from snakeduel.text import printable

# USB usage numbers, which SDL calls scancodes, and what each place holds on a US keyboard.
_POSITIONS = dict(enumerate(ascii_lowercase, 4)) | dict(enumerate("1234567890", 89))
_POSITIONS[56] = "/"
_NAMES = {
    40: "enter", 41: "escape", 42: "backspace", 43: "tab", 73: "insert", 74: "home", 75: "pageup",
    76: "delete", 77: "end", 78: "pagedown", 79: "right", 80: "left", 81: "down", 82: "up",
    88: "enter", 59: "f2",
}  # fmt: skip
# SDL's game controller buttons: A, B, X, Y, Start, the shoulders and the direction pad.
_BUTTONS = {
    0: "enter", 1: "escape", 2: ACTION, 3: "r", 6: "space", 9: ACTION, 10: ACTION,
    11: "up", 12: "down", 13: "left", 14: "right",
}  # fmt: skip
_STICK = {0: ("left", "right"), 1: ("up", "down")}
# How far a stick is tilted, out of 32,767. The gap between the two stops a wobble from repeating.
STICK_PUSHED = 18_000
STICK_RELEASED = 10_000
Under = Callable[[int, int], Target]


class WindowInput:
    """Reads a window's events."""

    def __init__(
        self, pygame: ModuleType, toggle_full_screen: Callable[[], None], under: Under
    ) -> None:
        from pygame._sdl2 import controller

        self._pygame = pygame
        self._toggle_full_screen = toggle_full_screen
        self._controller_module = controller
        self._controllers: list[Any] = []  # kept open, or SDL sends no events for them
        # SDL's id for each player's controller, or None if it was unplugged. SDL gives a new id to
        # a controller that is plugged in again.
        self._players: list[int | None] = []
        self._pushed: dict[tuple[int, int], str] = {}
        self._held: set[int] = set()  # scancodes; SDL releases them all when the focus goes
        self.exposed = False
        self.takes_mouse = False
        self.takes_shortcuts = False
        self._mouse_events = (
            pygame.MOUSEBUTTONDOWN,
            pygame.MOUSEBUTTONUP,
            pygame.MOUSEMOTION,
            pygame.MOUSEWHEEL,
        )
        self._under = under
        with suppress(RuntimeError):  # the keyboard works even if SDL cannot look for controllers
            controller.init()
        pygame.key.set_repeat(300, 40)

    def waiting(self) -> bool:
        pygame = self._pygame
        steering = pygame.KEYDOWN, pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERAXISMOTION
        return bool(pygame.event.peek(steering))

    def read(self) -> list[Input]:
        pygame = self._pygame
        inputs: list[Input] = []
        for event in pygame.event.get():
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                inputs.append(Alert.CLOSED)
            elif event.type == pygame.WINDOWFOCUSLOST:
                inputs.append(Alert.FOCUS_LOST)
            elif event.type == pygame.CONTROLLERDEVICEREMOVED:
                self._players = [None if p == event.instance_id else p for p in self._players]
                inputs.append(Alert.LOOKED_AWAY)
            elif event.type == pygame.WINDOWEXPOSED:
                self.exposed = True
            elif event.type == pygame.KEYDOWN:
                inputs += self._press_or_repeat(event)
            elif event.type == pygame.KEYUP:
                self._held.discard(event.scancode)
            elif event.type in self._mouse_events:
                inputs += self._mouse(event) if self.takes_mouse else []
            # When a joystick goes, SDL may withdraw the announcement of one that has stayed.
            elif event.type in (pygame.CONTROLLERDEVICEADDED, pygame.JOYDEVICEREMOVED):
                self._open_controllers()
            elif event.type == pygame.CONTROLLERBUTTONDOWN and event.button in _BUTTONS:
                inputs.append(self._controller_key(event.instance_id, _BUTTONS[event.button]))
            elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in _STICK:
                inputs += self._stick(event)
        return inputs

    def _open_controllers(self) -> None:
        """Open every controller.

        An event names one by its index, but that index is out of date once any has been unplugged.
        """
        controllers = []
        for index in range(self._controller_module.get_count()):
            # It may have gone, or be another kind of joystick. The error's class varies by release.
            with suppress(RuntimeError):
                controllers.append(self._controller_module.Controller(index))
        self._controllers = controllers

    def _paste(self) -> list[Input]:
        try:
            text = self._pygame.scrap.get_text()
        # The program that owned the clipboard has exited, or the text is not UTF-8.
        except (self._pygame.error, UnicodeDecodeError):
            return []
        return [Key(PASTE, printable(text).strip())]

    def _press_or_repeat(self, event: Any) -> list[Input]:
        inputs = self._key(event)
        if event.scancode in self._held:
            return [key._replace(is_repeat=True) for key in inputs if isinstance(key, Key)]
        self._held.add(event.scancode)
        return inputs

    def _key(self, event: Any) -> list[Input]:
        pygame = self._pygame
        position = _POSITIONS.get(event.scancode, "")
        if event.key == pygame.K_F11 or (
            event.key == pygame.K_RETURN and event.mod & pygame.KMOD_ALT
        ):
            self._toggle_full_screen()
            return []
        if event.mod & pygame.KMOD_CTRL and event.key == pygame.K_c:
            return [Alert.CLOSED]
        if event.mod & pygame.KMOD_CTRL and event.key == pygame.K_u:
            return [Key(CLEAR_LINE)]
        if event.mod & pygame.KMOD_CTRL and event.key == pygame.K_v:
            return self._paste()
        if self.takes_shortcuts and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            shortcuts = {pygame.K_z: UNDO, pygame.K_y: REDO, pygame.K_s: SAVE}
            if event.key in shortcuts:
                return [Key(shortcuts[event.key])]
        if event.scancode in _NAMES:
            return [Key(_NAMES[event.scancode])]
        if event.mod & (pygame.KMOD_LALT | pygame.KMOD_GUI):  # the right Alt types letters
            return []
        if len(event.unicode) == 1 and event.unicode.isprintable():
            return [Key.typed(event.unicode, position)]
        return [Key(position, position=position)] if position else []

    def _mouse(self, event: Any) -> list[Input]:
        pygame = self._pygame
        if event.type == pygame.MOUSEWHEEL:
            return [Key("up" if event.y > 0 else "down")] if event.y else []
        if event.type == pygame.MOUSEMOTION:
            action = Action.DRAG
            is_left, is_right = event.buttons[0], event.buttons[2]
        else:
            action = Action.PRESS if event.type == pygame.MOUSEBUTTONDOWN else Action.RELEASE
            is_left, is_right = event.button == 1, event.button == 3
        under = self._under(*event.pos)
        return [Pointer(action, bool(is_right), *under)] if is_left or is_right else []

    def _stick(self, event: Any) -> list[Input]:
        axis = event.instance_id, event.axis
        name = _STICK[event.axis][event.value > 0]
        if abs(event.value) < STICK_RELEASED:
            self._pushed.pop(axis, None)
        elif abs(event.value) > STICK_PUSHED and self._pushed.get(axis) != name:
            self._pushed[axis] = name
            return [self._controller_key(event.instance_id, name)]
        return []

    def _controller_key(self, instance: int, name: str) -> Key:
        if instance not in self._players:
            if None not in self._players:
                self._players.append(None)
            self._players[self._players.index(None)] = instance
        return Key(name, controller=self._players.index(instance))
