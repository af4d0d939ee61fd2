"""What every screen is given."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from snakeduel.evening.evening import Evening

if TYPE_CHECKING:
    from snakeduel.evening.lobby.link import Network
    from snakeduel.evening.lobby.state import LobbyState
    from snakeduel.evening.store import Gifs, MatchRecords
    from snakeduel.ui.confirmation import Confirmation


@dataclass
class Context(Evening):
    """The state that all screens share. Data for one particular screen is passed in a move."""

    lobby: LobbyState | None = None
    confirmation: Confirmation | None = None
    # These are set just after the first frame, which does not need them.
    records: MatchRecords = field(init=False)
    network: Network = field(init=False)
    gifs: Gifs = field(init=False)
