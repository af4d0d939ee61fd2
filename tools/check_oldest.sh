#!/usr/bin/env bash
# Run the tests of the last commit with the oldest version of each library that setup.cfg allows.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git -c advice.detachedHead=false clone --quiet "$checkout" "$work"
cd "$work"
sed -n 's/^    \([a-z-]*\)>=/\1==/p' setup.cfg >oldest.txt
"${PYTHON:-python3}" -m venv .venv
.venv/bin/pip install --quiet --disable-pip-version-check --constraint oldest.txt --editable '.[test]'
.venv/bin/pytest -q -n auto
