"""The settings screen."""

from snakeduel.settings.table import SETTINGS
from snakeduel.ui.menu import MenuItem, MenuScreen, setting_item
from snakeduel.ui.moves import Go


class SettingsMenu(MenuScreen):
    """What holds for every match: keys, theme and sound."""

    title = "Settings"

    def items(self) -> list[MenuItem]:
        general = [name for name, each in SETTINGS.items() if each.row and each.row.is_general]
        return [
            MenuItem("Keys", Go.KEYS, note="Steering and action keys, and a test of the keyboard."),
            *(setting_item(self.context, name) for name in general),
            MenuItem("Back", Go.BACK),
        ]
