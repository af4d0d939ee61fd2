"""Where a match is played, as what is saved, recorded and offered there."""

from typing import NamedTuple


class Venue(NamedTuple):
    """The defaults are those of a match that was started from the menus of this computer."""

    is_saved: bool = True  # so that it can be continued
    is_scored: bool = True
    is_shown_to_guests: bool = False
    marks_respawns: bool = True
    offers_more: bool = True  # other maps and opponents afterwards, and a way to quit the game
    pauses_without_focus: bool = True
    leaving_warning: str = ""  # leaving asks first if there is one
    way_back: str = "menu"


LOCAL = Venue()
TRIAL = Venue(is_saved=False, is_scored=False, offers_more=False, way_back="editor")
NETWORK = Venue(
    is_saved=False,
    is_shown_to_guests=True,
    pauses_without_focus=False,
    leaving_warning="The match ends for everyone.",
    way_back="lobby",
)
# A stage is the same game every time, so that it can be learned. Marks would change it.
GAUNTLET = Venue(is_saved=False, marks_respawns=False, way_back="stages")
