"""xterm.js in Chromium, as a terminal: python browser.py XTERM_FOLDER COMMAND..."""

import fcntl
import os
import pty
import struct
import subprocess
import sys
import termios
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PAGE = """<!doctype html><meta charset="utf-8"><style>{css}</style>
<body style="margin:0; overflow:hidden"><div id="box" style="height:100vh"></div>
<script>{scripts}</script>
<script type="module">
// At this size a character is 9 pixels wide. With a fraction of a pixel, the game sends text.
const font = {{fontFamily: "DejaVu Sans Mono", fontSize: 14.96}};
const term = new Terminal({{...font, allowProposedApi: true}});
const fit = new FitAddon.FitAddon();
term.loadAddon(fit);
term.loadAddon(new ImageAddon.ImageAddon());
term.open(box);
let sent = Promise.resolve();
const post = (path, body) => sent = sent.then(() => fetch(path, {{method: "POST", body}}));
term.onData(keys => post("keys", keys));
term.onResize(size => post("size", `${{size.rows}} ${{size.cols}}`));
(onresize = () => fit.fit())();
term.focus();
await sent;
for await (const output of (await fetch("output")).body) term.write(output);
</script>"""
SCRIPTS = "xterm/lib/xterm.js", "addon-fit/lib/addon-fit.js", "addon-image/lib/addon-image.js"
FLAGS = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --test-type --window-size=1100,720 "
    "--user-data-dir=chromium"
)


def serve(folder, command):
    child, terminal = pty.fork()
    if not child:
        os.execvpe(command[0], command, {**os.environ, "TERM": "xterm-256color"})
    scripts = "\n;".join((folder / name).read_text() for name in SCRIPTS)
    page = PAGE.format(css=(folder / "xterm/css/xterm.css").read_text(), scripts=scripts)
    secret = os.urandom(16).hex()  # whoever knows the address can type into the terminal

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.answer()
            if self.path == f"/{secret}/":
                self.wfile.write(page.encode())
            with suppress(OSError):
                while self.path == f"/{secret}/output":
                    self.wfile.write(os.read(terminal, 65536))

        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            if self.path == f"/{secret}/keys":
                os.write(terminal, body)
            elif self.path == f"/{secret}/size":
                size = struct.pack("4H", *map(int, body.split()), 0, 0)
                fcntl.ioctl(terminal, termios.TIOCSWINSZ, size)
            self.answer()

        def answer(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/{secret}/"


if __name__ == "__main__":
    address = serve(Path(sys.argv[1]), sys.argv[2:])
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    subprocess.run(["chromium", *FLAGS.split(), *as_root, f"--app={address}"], check=False)
