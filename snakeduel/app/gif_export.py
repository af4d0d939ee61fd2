"""Exports a recorded round as an animated GIF, drawn by the pixel painter."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from snakeduel.arena.recording import Recording
from snakeduel.arena.rules import MIN_TICK_MS
from snakeduel.devices.pixels.gif import write_gif
from snakeduel.devices.pixels.scene import display_size_of, line_height
from snakeduel.devices.themes import THEMES, Theme
from snakeduel.errors import UserError
from snakeduel.formats.replays import parse_replay
from snakeduel.storage.files import replacing
from snakeduel.view.board import Board, Kind, Tile
from snakeduel.view.effects import FRAME_MS, Burst
from snakeduel.view.looks import ITEM_LOOKS
from snakeduel.view.playback import Playback
from snakeduel.view.view import View, hints

WIDTH = 760
TALLEST_BOARD = 560
LAST_FRAME_MS = 2000
CLIP_MS = 5000


def export_gif(recording: Recording, path: Path, theme: Theme, ticks: range | None = None) -> None:
    ticks = range(recording.ticks) if ticks is None else ticks
    game_map = recording.map
    theme = theme.dressed(recording.colours).in_scenery(game_map.scenery)
    tile = max(2, min(36, WIDTH // game_map.width, TALLEST_BOARD // game_map.height))
    width, height = max(WIDTH, tile * game_map.width), max(240, tile * game_map.height)
    size = width, height + 2 * line_height(width, height * 13 // 12 + 1)
    columns = display_size_of(*size).columns
    caption = hints(f"{recording.rules.name.title()} on {game_map.name}", "snakeduel")

    def frames() -> Iterator[tuple[View, int]]:
        playback = Playback(recording)
        playback.seek(ticks.start)
        with tqdm(total=len(ticks), unit="tick", leave=False, disable=None) as progress:
            while not playback.finished and playback.tick < ticks.stop:
                yield playback.view(columns, caption), playback.tick_ms
                playback.board.changes.clear()
                playback.advance()
                progress.update()
        burst = Burst(playback.picture)
        while not burst.is_over:
            yield playback.view(columns, caption)._replace(panel=()), FRAME_MS
            playback.board.changes.clear()
            burst.advance()
        yield playback.view(columns, caption), LAST_FRAME_MS

    samples = Playback(recording).view(columns, caption), _one_of_everything(len(recording.names))
    with replacing(path) as file:
        write_gif(file, frames(), samples, size, theme)


def _one_of_everything(players: int) -> View:
    """Return a view with every item and player, so that the GIF's palette has their colours."""
    board = Board(24, 12)
    tiles = [Tile(Kind.ITEM, item=name) for name in ITEM_LOOKS]
    for player in range(players):
        tiles += [*[Tile(Kind.BODY, player)] * 12, Tile(Kind.CRASH, player)]
    board.tiles = {divmod(n, board.height): tile for n, tile in enumerate(tiles)}
    return View(board=board, panel=(hints("palette"),))


def main() -> None:
    """Run as a helper process, and write the GIF that the G key asks for.

    It prints a JSON list of two values: a notice for the player, and whether that is an error.
    """
    os.nice(10)  # so that the running game gets the processor first
    orders = json.loads(sys.stdin.readline())
    recording = parse_replay(orders["replay"].encode())
    end = orders["end"]
    path = orders["path"]
    ticks = range(max(0, end - CLIP_MS // max(MIN_TICK_MS, recording.duration_ms(end))), end)
    try:
        export_gif(recording, Path(path), THEMES[orders["theme"]], ticks)
        print(json.dumps([f"The GIF is in {path}", False]))
    except UserError as error:
        print(json.dumps([str(error), True]))
