"""The settings screen."""

from snakeduel.formats.settings import THEMES
from snakeduel.ui.menu import MenuItem, MenuScreen, option, switch
from snakeduel.ui.moves import (
    Go,
)


class SettingsMenu(MenuScreen):
    """What holds for every match: keys, theme and sound."""

    title = "Settings"

    def items(self) -> list[MenuItem]:
        context = self.context
        return [
            MenuItem("Keys", Go.KEYS, note="Steering, dash, and a test of the keyboard."),
            switch(context, "Strict lock", "strict", "Drop a second turn made within one move."),
            switch(context, "Instant turns", "instant_turns", "In solo, a key moves you at once."),
            option(context, "Theme", "theme", THEMES, "The colours."),
            option(context, "Volume", "volume", range(0, 101, 10), "M mutes.", "{}%".format),
            switch(context, "Bell", "bell", "Ring the terminal's bell where there is no sound."),
            MenuItem("Back", Go.BACK),
        ]
