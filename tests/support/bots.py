"""Small bots, good and bad, and a Battlesnake server."""

import json
import shlex
import sys
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from snakeduel.bots.contests import referee
from snakeduel.bots.contests.entrants import Entrant

EXAMPLE = "cmd:" + shlex.join([sys.executable, str(Path(__file__).parents[2] / "examples/bot.py")])
_LOOP = """
import json, os, subprocess, sys, time
def answer(turn, move):
    print(json.dumps({"turn": turn, "move": move}), flush=True)
for line in sys.stdin:
    state = json.loads(line)
    turn = state["turn"]
    if state["type"] == "move":
        """


def script(folder, source, kind="cmd", name="bot"):
    (path := folder / f"{name}.py").write_text(source)
    return f"{kind}:" + shlex.join([sys.executable, "-S", str(path)])


def on_each_move(folder, statement, name="bot"):
    return script(folder, _LOOP + statement, name=name)


def refereed(folder, specs, game_map, rules, move_ms=20_000, seed=1, names=("Bot", "Rival")):
    """Play one game. The first bot's log is bot.log in the folder."""
    logs = folder / "bot.log", folder / "rival.log"
    entrants = tuple(map(Entrant, names, specs, logs))
    return referee.play(referee.Fixture(1, entrants, game_map, rules, seed, move_ms))


@contextmanager
def battlesnake_server(reply, version="HTTP/1.0"):
    """Yield its URL, and each request's (path, body, headers, port). `reply` gives a move."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        protocol_version, disable_nagle_algorithm = version, True

        def do_GET(self):
            self.note(None)
            self.respond(b'{"apiversion": "1", "color": "#123456"}')

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.note(body)
            if self.path.startswith("/moved/"):
                self.send_response(307)
                self.send_header("Location", self.path.removeprefix("/moved"))
                self.send_header("Content-Length", "0")
                self.end_headers()
                return
            self.respond(reply(body) if self.path.endswith("/move") else b"ok")

        def note(self, body):
            requests.append((self.path, body, self.headers, self.client_address[1]))

        def respond(self, text):
            with suppress(OSError):
                self.send_response(200)
                self.send_header("Content-Length", str(len(text)))
                self.end_headers()
                self.wfile.write(text)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()
