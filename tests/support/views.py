"""A tour of the screens, for checking what displays make of them."""

from tests.support.driver import Driver

TICK = "."
VISITS = {
    "Play": [*TICK * 6, "w", *TICK * 20, "space", "down", "escape", TICK, TICK],
    "Match set-up": ["down left left left left down down down left", "home enter", "w", *TICK * 9],
    "Maps": ["down", "p o", "tab", "l", "left up", "space", "?", "x"],
    "Settings": ["down", "enter"],
    "Help": [],
}


def tour(size, **flags):
    """Yield views as the main loop would hand them to a display."""
    for label, steps in VISITS.items():
        game = Driver(**{"countdown": 1, "mode": "party", "map": "wormholes", **flags})
        game.context.size = size
        yield game.point_at(label).view
        for step in ("enter", *steps):
            view = (game.tick() if step == TICK else game.press(step)).view
            yield view
            if view.board:
                view.board.changes.clear()
