#!/usr/bin/env bash
# Lint and test the last commit with the oldest version of each library that setup.cfg allows.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git -c advice.detachedHead=false clone --quiet "$checkout" "$work"
cd "$work"

pin_lower_bounds() {
    sed -n 's/^    \([A-Za-z0-9._-]*\)>=/\1==/p'
}

# Only the linters are old here, because the oldest libraries lack types that mypy needs.
sed -n '/^lint =/,/^$/p' setup.cfg | pin_lower_bounds >linters.txt
PIP_CONSTRAINT=$work/linters.txt make lint

pin_lower_bounds <setup.cfg >oldest.txt
.venv/bin/pip install --quiet --disable-pip-version-check --constraint oldest.txt --editable '.[test]'
make test
