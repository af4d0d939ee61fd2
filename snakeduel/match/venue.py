"""Where a match is played, which decides what is saved, recorded and offered."""

from typing import NamedTuple


class Venue(NamedTuple):
    """What a match may do where it is played. The defaults are for a match on this computer."""

    is_saved: bool = True  # so that it can be continued
    is_scored: bool = True
    is_shown_to_guests: bool = False
    marks_respawns: bool = True
    offers_more: bool = True  # other maps and opponents afterwards, and a way to quit the game
    pauses_without_focus: bool = True
    leaving_warning: str = ""  # if it is set, leaving the match shows it and asks first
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
# A stage is the same game every time, so that it can be learned. Respawn marks would change it.
GAUNTLET = Venue(is_saved=False, marks_respawns=False, way_back="stages")
