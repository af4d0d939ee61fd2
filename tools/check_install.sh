#!/usr/bin/env bash
# Install the last commit from a wheel and from a git URL, and run each away from the checkout.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_CONFIG_HOME=$work XDG_DATA_HOME=$work XDG_DATA_DIRS=$work
export PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1
unset PYTHONPATH

"${PYTHON:-python3}" -m venv venv
git -c advice.detachedHead=false clone --quiet "$checkout" source
venv/bin/pip wheel --no-deps --wheel-dir wheels ./source
maps=$(ls source/maps/*.map | wc -l)

for origin in wheels/*.whl "git+file://$work/source"; do
    venv/bin/pip install "$origin"
    for program in venv/bin/snakeduel "venv/bin/python -m snakeduel"; do
        test "$($program maps list | grep -c ' players ')" -eq "$maps"
        $program tournament easy normal --mode trails --map pocket --games 1 --replays . >/dev/null
        $program replay game-0001.replay --gif round.gif
    done
    # The menu, on a pty, until Q quits it.
    TERM=xterm venv/bin/python - <<'PYTHON'
import os, pty, sys
def read(terminal):
    if b"Esc quit" in (output := os.read(terminal, 65536)):
        os.write(terminal, b"q")
    return output
os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
sys.exit(os.waitstatus_to_exitcode(pty.spawn(["timeout", "--foreground", "60", "venv/bin/snakeduel"], read)))
PYTHON
    venv/bin/pip uninstall --yes snakeduel
    echo "works when installed from ${origin%%[/:]*}"
done
