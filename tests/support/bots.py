"""Small bots, good and bad, and a Battlesnake server."""

import json
import shlex
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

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


@contextmanager
def battlesnake_server(reply):
    """Yield its URL, and the (path, body) of each request. `reply` gives the bytes for a move."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.respond(None, b'{"apiversion": "1"}')

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.respond(body, reply(body) if self.path.endswith("/move") else b"ok")

        def respond(self, body, text):
            requests.append((self.path, body))
            self.send_response(200)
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
