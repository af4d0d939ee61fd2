"""A host and its guests, joined in memory."""

from snakeduel.net.guest import GuestClient
from snakeduel.net.host import Host
from tests.support.driver import Driver


class Network:
    def __init__(self, **flags):
        self.game = Driver(**{"map": "pocket", **flags}).choose("Host a game")
        self.host = Host(self.game.context.network.lobby, self.game.context.notices.flash)
        self.game.followers.append(self.host)
        self.now = 100.0
        self.peers = {}
        self.stalled = set()
        self.heard = b""

    def join(self, *names, code="code", address="10.0.0.2"):
        guest = GuestClient(code, names, 80, lambda: self.now)
        self.peers[guest] = self.host.connect(address, self.now)
        self.exchange()
        guest.set_ready(True)
        self.exchange()
        return guest

    def exchange(self):
        for guest, peer in self.peers.items():
            if not peer.finished:
                self.host.receive(peer, bytes(guest.outbox), self.now)
            guest.outbox.clear()
        self.host.keep_time(self.now)
        view = self.game.view
        self.host.broadcast(self.game.machine.guest_view(), self.now)
        if view.board:
            view.board.changes.clear()
        for guest, peer in self.peers.items():
            if guest not in self.stalled:
                self.heard += peer.outbox
                guest.receive(bytes(peer.outbox))
                peer.outbox.clear()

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
        return guest.view.board.tiles == self.game.view.board.tiles
