"""The settings screen, with its prompts for names and keys."""

from functools import partial

from snakeduel.formats.keysets import KEY_ORDER, PRESETS, check_key, describe
from snakeduel.formats.settings import THEMES, check_names
from snakeduel.text import MAX_NAME_COLUMNS, minutes
from snakeduel.ui.context import Context
from snakeduel.ui.keys import PASTE, Key
from snakeduel.ui.menu import MenuItem, MenuScreen, Prompt, cycled, option, switch
from snakeduel.ui.moves import (
    Go,
    Move,
)
from snakeduel.ui.screens.setup import rounds_item, speed_item
from snakeduel.ui.view import BLANK, Role, View, hints, line


def name_item(menu: MenuScreen, player: int) -> MenuItem:
    names = list(menu.context.settings.names)

    def rename(name: str) -> None:
        menu.context.preferences.change(
            names=check_names([*names[:player], name, *names[player + 1 :]])
        )

    ask = partial(
        menu.ask, Prompt(f"Name of player {player + 1}", names[player], rename, MAX_NAME_COLUMNS)
    )
    return MenuItem(f"Name {player + 1}", ask, names[player], note="Scores are kept by name.")


class SettingsMenu(MenuScreen):
    """Names, keys, rules, theme and sound."""

    title = "Settings"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._rebinding: int | None = None  # whose keys are being asked for
        self._new_keys: list[str] = []

    @property
    def takes_text(self) -> bool:
        return super().takes_text or self._rebinding is not None

    def items(self) -> list[MenuItem]:
        return [*self._people(), *self._rules(), *self._look_and_sound(), MenuItem("Back", Go.BACK)]

    def _people(self) -> list[MenuItem]:
        settings = self.context.settings
        items = []
        for i, keys in enumerate(settings.keys):
            items += [
                name_item(self, i),
                MenuItem(
                    f"Keys {i + 1}",
                    partial(self._rebind, i),
                    describe(keys),
                    partial(self._swap_keys, i),
                    "Enter asks for four keys. Left and Right swap with another player.",
                ),
            ]
        layout = next((name for name, keys in PRESETS.items() if keys == settings.keys), "custom")

        def adjust(by: int) -> None:
            self.context.preferences.change(keys=PRESETS[cycled(list(PRESETS), layout, by)])

        return [
            *items,
            MenuItem("Keyboard", None, layout.upper(), adjust, "Sets everyone's keys."),
            MenuItem("Key test", Go.KEY_TEST, note="See whether this keyboard drops keys."),
        ]

    def _rules(self) -> list[MenuItem]:
        context = self.context
        return [
            speed_item(context),
            rounds_item(context),
            option(
                context,
                "Growth",
                "grow_every",
                (0, 2, 3, 4, 5, 7, 10, 20),
                "How fast the snakes grow in a duel.",
                lambda n: f"every {n} moves" if n else "off",
            ),
            option(context, "Food", "food", (1, 2, 3, 4, 6, 10, 20), "In feast, timed and party."),
            option(
                context,
                "Time limit",
                "time_limit",
                (30, 60, 90, 120, 180, 300),
                "The length of a timed round.",
                lambda seconds: minutes(seconds * 1000),
            ),
            switch(context, "Strict lock", "strict", "Drop a second turn made within one move."),
            switch(context, "Instant turns", "instant_turns", "In solo, a key moves you at once."),
        ]

    def _look_and_sound(self) -> list[MenuItem]:
        context = self.context
        return [
            option(context, "Theme", "theme", THEMES, "The colours."),
            option(context, "Volume", "volume", range(0, 101, 10), "M mutes.", "{}%".format),
            switch(context, "Bell", "bell", "Ring the terminal's bell where there is no sound."),
        ]

    def _swap_keys(self, player: int, by: int) -> None:
        keys = list(self.context.settings.keys)
        other = (player + by) % len(keys)
        keys[player], keys[other] = keys[other], keys[player]
        self.context.preferences.change(keys=tuple(keys))

    def _rebind(self, player: int) -> None:
        self._rebinding, self._new_keys = player, []

    def key(self, key: Key) -> Move | None:
        if self._rebinding is None:
            return super().key(key)
        if key.name == "escape":
            self._rebinding = None
            return None
        if key.name == PASTE:
            return None
        keysets = list(self.context.settings.keys)
        keysets[self._rebinding] = tuple(self._new_keys)
        self._new_keys.append(check_key(key.name, keysets))
        if len(self._new_keys) == len(KEY_ORDER):
            keysets[self._rebinding] = tuple(self._new_keys)
            self._rebinding = None
            self.context.preferences.change(keys=tuple(keysets))
        return None

    def view(self) -> View:
        if self._rebinding is None:
            return super().view()
        name = self.context.settings.names[self._rebinding]
        question = f"{name}: press the key for {KEY_ORDER[len(self._new_keys)].word}"
        so_far = " ".join(key.title() for key in self._new_keys) or " "
        return View(
            footer=hints("Esc cancel"), panel=(line(question, Role.TITLE), BLANK, line(so_far))
        )
