"""The settings screen."""

from functools import partial

from snakeduel.formats.keysets import KEYBOARD_SEATS
from snakeduel.formats.settings import THEMES, check_names
from snakeduel.text import MAX_NAME_COLUMNS
from snakeduel.ui.menu import MenuItem, MenuScreen, Prompt, option, switch
from snakeduel.ui.moves import (
    Go,
)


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
    """What holds for every match: names, keys, theme and sound."""

    title = "Settings"

    def items(self) -> list[MenuItem]:
        context = self.context
        return [
            MenuItem("Keys", Go.KEYS, note="Steering, dash, and a test of the keyboard."),
            *(name_item(self, player) for player in range(KEYBOARD_SEATS)),
            switch(context, "Strict lock", "strict", "Drop a second turn made within one move."),
            switch(context, "Instant turns", "instant_turns", "In solo, a key moves you at once."),
            option(context, "Theme", "theme", THEMES, "The colours."),
            option(context, "Volume", "volume", range(0, 101, 10), "M mutes.", "{}%".format),
            switch(context, "Bell", "bell", "Ring the terminal's bell where there is no sound."),
            MenuItem("Back", Go.BACK),
        ]
