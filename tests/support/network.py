"""A host and its guests, joined in memory."""

from snakeduel.net.guest import GuestClient
from snakeduel.net.host import Host
from snakeduel.view.view import DisplaySize
from tests.support.driver import Driver


class Network:
    def __init__(self, **flags):
        self.game = Driver(**{"map": "pocket", **flags}).choose("Host a game")
        self.host = Host(self.game.context.network.lobby, self.game.context.notices.flash)
        self.game.followers.append(self.host)
        self.now = 100.0
        self.peers = {}
        self.stalled = set()  # guests whose connections accept no more data
        self.frozen = set()  # guests whose connections accept data, but who never read or answer
        self.heard = b""

    def join(self, *names, address="10.0.0.2", size=None):
        """Join a guest with these names, and make it ready. Each address is a separate computer."""
        guest = GuestClient(address, names, size or DisplaySize(), lambda: self.now)
        self.peers[guest] = self.host.reception.connect(self.now)
        self.exchange()
        self.exchange()  # again, so that another guest at this address can answer the host's ping
        guest.set_ready(True)
        self.exchange()
        return guest

    def drop(self, guest):
        self.host.reception.drop(self.peers[guest])
        self.exchange()

    def exchange(self):
        for guest, peer in self.peers.items():
            if guest not in self.frozen:
                if not peer.finished:
                    self.host.receive(peer, bytes(guest.outbox), self.now)
                guest.outbox.clear()
        self.host.keep_time(self.now)
        self._deliver()
        if self.host.news:
            self.host.news = False
            self.game.machine.refresh()
        view = self.game.view
        self.host.broadcast(self.game.machine.guest_view(), self.now)
        if view.board:
            view.board.changes.clear()
        self._deliver()

    def _deliver(self):
        for guest, peer in self.peers.items():
            if guest not in self.stalled:
                self.heard += peer.outbox
                if guest not in self.frozen:
                    guest.receive(bytes(peer.outbox))
                peer.outbox.clear()

    def wait(self, seconds):
        for _ in range(round(2 * seconds)):
            self.now += 0.5
            self.exchange()

    def start(self):
        self.game.choose("Start")
        self.exchange()

    def tick(self, count=1):
        for _ in range(count):
            self.exchange()
            self.now += 0.05
            self.game.tick()
            self.exchange()

    def in_step(self, guest):
        theirs, ours = guest.view.board, self.game.view.board
        return (theirs and theirs.tiles) == (ours and ours.tiles)
