"""Sends each guest the parts of the host's view that the guest has not yet seen."""

from collections.abc import Sequence

from snakeduel.evening.lobby.link import GuestPhase
from snakeduel.evening.lobby.state import LobbyGuest, LobbyState
from snakeduel.formats.documents import Document
from snakeduel.formats.maps.native import format_map
from snakeduel.match.pace import Phase
from snakeduel.net import frames
from snakeduel.net.messages import Frame, Standing, encode
from snakeduel.net.reception import Peer
from snakeduel.net.seating import Seating
from snakeduel.view.cues import Cue
from snakeduel.view.view import View

STALL_SECONDS = 10


class Broadcaster:
    """Puts frames in the guests' outboxes."""

    def __init__(self, lobby: LobbyState, seating: Seating) -> None:
        self._lobby = lobby
        self._seating = seating
        self.cues: list[Cue] = []  # since the last frame

    @property
    def _phase(self) -> GuestPhase:
        if not (match := self._seating.match):
            return GuestPhase.LOBBY
        return GuestPhase.WAIT if match.in_play.pace.phase is Phase.HALTED else GuestPhase.PLAY

    def send(self, peers: Sequence[Peer], view: View, now: float) -> None:
        """Send each guest the changes in the view. Call this before `board.changes` is cleared."""
        board = view.board
        changes = frames.changed_board(board, board.changes) if board else {}
        whole: Document = {}
        views = {
            columns: view._replace(header=view.header_for(columns)) if view.header_for else view
            for columns in {peer.columns for peer in peers if peer.guest}
        }
        for peer in peers:
            if not peer.guest:
                continue
            if peer.outbox and peer.shown:
                # Queue at most one frame. A guest that lags gets a full one when it catches up.
                peer.behind = True
                peer.deadline = peer.deadline or now + STALL_SECONDS
            elif peer.behind or not peer.shown or peer.shown.board is not board:
                whole = whole or frames.whole_board(board)
                self._send_frame(peer, peer.guest, views[peer.columns], whole, now)
            else:
                self._send_frame(peer, peer.guest, views[peer.columns], changes, now)
        self.cues.clear()

    def _send_frame(
        self, peer: Peer, guest: LobbyGuest, view: View, board: Document, now: float
    ) -> None:
        match = self._seating.match
        fields = frames.text_changes(view, peer.shown) | board
        namesake = guest.in_doubt and guest.in_doubt.might_be
        standing = Standing(
            self._phase,
            guest.names,
            self._seating.seats_of(guest),
            guest.ready,
            bool(match and match.round.has_action_key),
            tuple(p.shown_name for p in self._lobby.people_here if match and p.seat is None),
            namesake.name if namesake else "",
            bool(match and match.config.strict),
        )
        if standing != peer.standing:
            fields["standing"] = standing
        if (game_map := self._lobby.game_map) is not peer.game_map:
            fields["lobby_map"] = game_map and format_map(game_map)
            peer.game_map = game_map
        if self.cues:
            fields["cues"] = tuple(dict.fromkeys(self.cues))
        if fields:
            peer.outbox += encode(Frame(match.arena.tick if match else 0, **fields))
            peer.sent_at = now
        peer.shown = view
        peer.standing = standing
        peer.behind = False
