"""Finding out what an engine can play: the plainest case first, and then one thing at a time."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from snakeduel.arena.rules import Rules
from snakeduel.testing.engine import Engine, Play, is_a_skip
from snakeduel.testing.limits import SIDES
from snakeduel.testing.probing import adapter
from snakeduel.testing.probing.board import FARTHEST, NO_EDGE, Board, find_board
from snakeduel.testing.probing.features import FEATURES
from snakeduel.testing.probing.habits import HABITS, ONE_TICK
from snakeduel.testing.probing.rig import MOST_SNAKES, TOO_SMALL, CannotPlay, Rig
from snakeduel.text import counted

MOST_CELLS_IN_SIGHT = 1300  # a larger fixed board would make each case slow
SIDE_IN_SIGHT = 24
EDGES = {(0,): "wrap from side to side", (1,): "wrap from top to bottom", (0, 1): "wrap"}
EDGE_NAMES = "right", "bottom"


class Survey:
    """Probes an engine with small games, and collects what the report says about the results.

    It narrows `engine.limits` to what the engine can play, apart from the limits that the user set
    in `given`, and it fills in `engine.habits`.
    """

    def __init__(self, engine: Engine, rules: Rules, given: dict[str, Any]) -> None:
        limits = engine.limits
        side = max(9, limits.min_length + 6)
        size = limits.size or (side, side)
        self.rig = Rig(
            engine, rules, size, limits.players or 1, limits.min_length, given.get("food", 1)
        )
        self._engine = engine
        self._given = given
        self.choices: dict[str, str] = {}
        self.sentences: list[str] = []
        self.questions: list[str] = []
        self.not_tried: list[str] = []

    def run(self, play: Play | None) -> None:
        """Raise AdapterSlip, or the engine's own error, if not even the plainest cases work."""
        if min(self.rig.size) < max(self.rig.length + 2, self.rig.players + 3):
            lacking = {"walls": False, "portals": False, "wrap": False, "stacked": False, "food": 1}
            self._set_limits({k: v for k, v in lacking.items() if k not in self._given})
            self.not_tried.append(f"anything but one tick on open floor: {TOO_SMALL}")
            return
        first_size = self.rig.size
        self.rig = adapter.first_rig(self.rig, self._given)
        self._set_limits({"min_length": self.rig.length})
        no_games = self._take_up(play)
        self._check_the_adapter()
        is_size_known = bool(self._engine.limits.size) or self.rig.size != first_size
        size_questions = self._take_board(find_board(self.rig, is_size_known))
        self._count_players()
        self._find_habits()
        self.questions += size_questions
        for feature in FEATURES:
            with self._unless_lacking(feature.words, feature.without(self.rig)):
                feature.probe(self.rig)
        if no_games:
            self.not_tried.append(f"quick keys, new food and growth that comes later: {no_games}")
        else:
            self._check_the_food()

    def _set_limits(self, limits: dict[str, Any]) -> None:
        self._engine.limits = replace(self._engine.limits, **limits)

    @contextmanager
    def _unless_lacking(self, words: str, limits: dict[str, Any]) -> Iterator[None]:
        """If the block cannot be played, set these limits and say so, unless the user gave them."""
        try:
            yield
        except CannotPlay as reason:
            if limits.keys().isdisjoint(self._given):
                self._set_limits(limits)
                self.not_tried.append(f"{words}: {reason}")

    def _take_up(self, play: Play | None) -> str:
        """Let the engine play games of several ticks if it can, and otherwise return why not."""
        if not play or not self._engine.tells_bodies:
            return ONE_TICK
        self._engine.play = play
        try:
            self._engine.frames(self.rig.game([self.rig.line()], ["R -"]))
        except Exception as error:
            if not is_a_skip(error):
                raise
            self._engine.play = None
            return str(error) or "it skips them"
        try:
            adapter.check_ticks(self.rig)
            self.rig = adapter.rig_that_lasts(self.rig)
        except CannotPlay as reason:
            self._engine.play = None
            return str(reason)
        return ""

    def _check_the_adapter(self) -> None:
        checks = adapter.check_moves, adapter.check_deaths, adapter.check_memory
        for check in checks if self._engine.tells_bodies else ():
            with suppress(CannotPlay):  # the laws' cases will show any error, on a smaller board
                check(self.rig)

    def _take_board(self, board: Board) -> list[str]:
        """Keep the cases to the engine's board, and return any questions about it."""
        self._engine.wrapping_axes = board.wrapping_axes
        if edges := EDGES.get(board.wrapping_axes):
            self.choices["edges"] = edges
            self.sentences.append(f"Its edges {edges}.")
        if not board.only_size:
            side = self.rig.size[0] + 3  # room for the scripts and their lanes
            self.rig = self.rig.but(size=(side, side))
            return []
        width, height = size = board.only_size
        if board.is_measured and (width * height > MOST_CELLS_IN_SIGHT or max(size) not in SIDES):
            self._engine.whole_board = size
            size = min(width, SIDE_IN_SIGHT), min(height, SIDE_IN_SIGHT)
            self.not_tried.append(
                "crashes outside its top left {}x{} cells: the board is large".format(*size)
            )
        elif "size" not in self._given:
            self.not_tried.append(f"other boards than {width}x{height}: it keeps to that size")
        self._set_limits({"size": size})
        self.rig = self.rig.but(size=size)
        if missing := [
            name for name, side in zip(EDGE_NAMES, board.only_size, strict=True) if side == NO_EDGE
        ]:
            return [
                f"No {' or '.join(missing)} edge was found within {FARTHEST} cells. Is that meant?"
            ]
        question = f"Its board seems to be {width}x{height}. Is that right? "
        question += "If not, an edge is out of place."
        return [question] if board.is_measured else []

    def _count_players(self) -> None:
        least = most = self.rig.players
        while most < MOST_SNAKES and "players" not in self._given:
            more = self.rig.but(players=most + 1)
            try:
                more.expect_as_ours(more.game([more.line()], ["R"]))
            except CannotPlay as reason:
                self._set_limits({"players": most})
                self.not_tried.append(f"more than {counted(most, 'snake')}: {reason}")
                break
            most += 1
        if least > 2:
            self._set_limits({"players": most})
        self.rig = self.rig.but(players=self._engine.limits.players or 2)

    def _find_habits(self) -> None:
        for name, habit in HABITS.items():
            if name == "reverse-key" and self._given.get("reversing") is False:
                continue
            with self._unless_lacking(habit.subject, {}):
                value = self._engine.habits[name] = habit.find(self.rig)
                if sentence := habit.sentences.get(value):
                    self.choices[name] = value
                    (self.questions if sentence.endswith("?") else self.sentences).append(sentence)

    def _check_the_food(self) -> None:
        """Turn off the law `food` unless the engine reports the food that a case has given it.

        An engine that keeps its own food placed it before the case's snakes were there, so that
        food may lie under a snake through no fault of the engine.
        """
        with self._unless_lacking("new food", {}):
            game = self.rig.game([self.rig.line()], ["- R"], food=[(self.rig.length + 2, 1)])
            food = self.rig.watch(game)[0].food
            self._engine.tells_food = False
            if food is None:
                raise CannotPlay('its ticks have no "food"')
            if game.before.food.isdisjoint(food):
                raise CannotPlay('the "food" of a tick is not the food that the case gave it')
            self._engine.tells_food = True
