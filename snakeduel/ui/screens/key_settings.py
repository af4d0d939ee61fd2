"""Choosing everyone's keys."""

from functools import partial

from snakeduel.errors import UserError
from snakeduel.input.keys import PASTE, Key
from snakeduel.settings.keysets import KEY_ORDER, PRESETS, action_keys_for, check_key, describe
from snakeduel.ui.context import Context
from snakeduel.ui.menu import MenuItem, MenuScreen, cycled
from snakeduel.ui.moves import Go, Move
from snakeduel.view.view import BLANK, Role, View, hints, line


class KeySettings(MenuScreen):
    """Each player's steering keys and action key."""

    title = "Keys"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._rebinding: int | None = None  # whose keys are being asked for
        self._is_for_action = False
        self._new_keys: list[str] = []

    @property
    def takes_text(self) -> bool:
        return self._rebinding is not None

    @property
    def _action_keys(self) -> list[str]:
        return action_keys_for(self.context.settings.keys, self.context.settings.dash_keys)

    def items(self) -> list[MenuItem]:
        settings = self.context.settings
        items = []
        for player, (keys, action) in enumerate(zip(settings.keys, self._action_keys, strict=True)):
            steer = partial(self._rebind, player)
            swap = partial(self._swap_keys, player)
            note = "Enter asks for four steering keys. ← and → swap keys with another player."
            items.append(MenuItem(f"Keys {player + 1}", steer, describe(keys), swap, note))
            choose = partial(self._rebind, player, for_action=True)
            note = "The action key dashes, or uses a pickup. Enter asks for a new key."
            items.append(MenuItem(f"Action {player + 1}", choose, action.title(), note=note))
        layout = next((name for name, keys in PRESETS.items() if keys == settings.keys), "custom")

        def adjust(by: int) -> None:
            name = cycled(list(PRESETS), layout, by)
            change = partial(self.context.preferences.change, keys=PRESETS[name], dash_keys=())
            if layout == "custom" or settings.dash_keys:
                self.confirm(
                    f"Replace the keys that you chose with those of {name.upper()}?", change
                )
            else:
                change()

        return [
            *items,
            MenuItem(
                "Keyboard",
                None,
                layout.upper(),
                adjust,
                "Pick your keyboard's layout, to reset everyone's keys to suit it.",
            ),
            MenuItem(
                "Key test",
                Go.KEY_TEST,
                note="See whether this keyboard misses keys when several are held at once.",
            ),
            MenuItem("Back", Go.BACK),
        ]

    def _swap_keys(self, player: int, by: int) -> None:
        settings = self.context.settings
        keys = list(settings.keys)
        actions = self._action_keys
        other = (player + by) % len(keys)
        keys[player], keys[other] = keys[other], keys[player]
        actions[player], actions[other] = actions[other], actions[player]
        self.context.preferences.change(keys=tuple(keys))
        if settings.dash_keys:
            self.context.preferences.change(dash_keys=tuple(actions))

    def _rebind(self, player: int, for_action: bool = False) -> None:
        self._rebinding = player
        self._is_for_action = for_action
        self._new_keys = []

    def key(self, key: Key) -> Move | None:
        if self._rebinding is None:
            return super().key(key)
        if key.name == "escape":
            self._rebinding = None
        elif key.name != PASTE:
            take = self._take_action_key if self._is_for_action else self._take_steering_key
            take(self._rebinding, key.name)
        return None

    def _take_steering_key(self, player: int, name: str) -> None:
        keysets = list(self.context.settings.keys)
        keysets[player] = tuple(self._new_keys)
        self._new_keys.append(check_key(name, keysets))
        if len(self._new_keys) == len(KEY_ORDER):
            keysets[player] = tuple(self._new_keys)
            self._rebinding = None
            self.context.preferences.change(keys=tuple(keysets))

    def _take_action_key(self, player: int, name: str) -> None:
        actions = self._action_keys
        name = check_key(name, self.context.settings.keys)
        if name in actions and actions[player] != name:
            raise UserError(
                f"{name.title()} is already the action key of player {actions.index(name) + 1}"
            )
        actions[player] = name
        self._rebinding = None
        self.context.preferences.change(dash_keys=tuple(actions))

    def view(self) -> View:
        if self._rebinding is None:
            return super().view()
        use = "action" if self._is_for_action else KEY_ORDER[len(self._new_keys)].word
        question = f"Player {self._rebinding + 1}: press the key for {use}"
        so_far = " ".join(key.title() for key in self._new_keys) or " "
        panel = line(question, Role.TITLE), BLANK, line(so_far)
        return View(footer=hints("Esc cancel"), panel=panel)
