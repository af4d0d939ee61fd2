#!/usr/bin/env bash
# Install what `make test-terminals` plays in. Name some terminals to install only those.
set -euo pipefail
cd "$(dirname "$0")/.."
own=$PWD/.venv/terminals

declare -A packages=(
    [kitty]="kitty libgl1-mesa-dri"
    [xterm]="xterm"
    [konsole]="konsole"
    [vte]="xfce4-terminal"
    [foot]="foot weston"
    [mlterm]="mlterm"
    [tmux]="tmux xterm"
    [zellij]="xterm"
    [xtermjs]="chromium"
)
wanted=("${@:-${!packages[@]}}")
is_wanted() { [[ " ${wanted[*]} " == *" $1 "* ]]; }

needed=(xvfb xdotool fonts-dejavu-core)
for terminal in "${wanted[@]}"; do
    read -ra more <<<"${packages[$terminal]}"
    needed+=("${more[@]}")
done
if is_wanted xtermjs && ! command -v npm >/dev/null; then
    needed+=(npm)
fi

if ! dpkg -s "${needed[@]}" >/dev/null 2>&1; then
    apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "${needed[@]}" >/dev/null
fi

# Debian has no zellij.
if is_wanted zellij && ! PATH=$own/zellij/bin:$PATH command -v zellij >/dev/null; then
    command -v micromamba >/dev/null || { echo "Install zellij or micromamba first." >&2; exit 1; }
    micromamba create --quiet --yes --prefix "$own/zellij" --channel conda-forge zellij
fi

# Only the betas of xterm.js say their name when they are asked.
if is_wanted xtermjs && [[ ! -d $own/node_modules/@xterm ]]; then
    npm install --silent --legacy-peer-deps --prefix "$own" \
        @xterm/xterm@6.1.0-beta.337 @xterm/addon-image@0.10.0-beta.332 @xterm/addon-fit@0.11.0
fi
