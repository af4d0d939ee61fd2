"""The map editor's keys and picture. The edits themselves are in mapmaking/drawing.py."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from snakeduel.arena.grid import BY_WORD, MAX_PLAYERS, SCENERIES, Cell, GameMap
from snakeduel.evening.series import Series
from snakeduel.input.keys import Key
from snakeduel.input.pointer import Action, Pointer
from snakeduel.mapmaking import drawing
from snakeduel.text import clip
from snakeduel.ui.context import Context
from snakeduel.ui.editor.help import help_card
from snakeduel.ui.editor.palette import BRUSHES, BUTTONS, COMMANDS, SHAPE_KEYS, palette
from snakeduel.ui.editor.questions import QUESTIONS, Question, cropped
from snakeduel.ui.editor.viewport import Viewport
from snakeduel.ui.live_match import LiveMatch
from snakeduel.ui.map_document import MapDocument
from snakeduel.ui.menu import cycled
from snakeduel.ui.moves import AskLegend, CountDown, Go, Move, OfferDrafts, ShowCode
from snakeduel.ui.prompt import Prompt
from snakeduel.ui.screen import Screen
from snakeduel.ui.screens.legend import needs_a_legend
from snakeduel.ui.screens.map_code import CODE_KEY
from snakeduel.view.board import Board
from snakeduel.view.view import Line, Role, Span, View, fitted, hints, line, wrapped

_SHAPES = {
    "l": "line",
    "b": "box",
    "k": "filled box",
    "delete": "erased box",
    "o": "portal",
    "[": "line of shut doors",
    "]": "line of open doors",
}
DRAFT_SECONDS = 0.8  # from a change until it would survive a crash
_JUMPS = {"home": (-10, 0), "end": (10, 0), "pageup": (0, -10), "pagedown": (0, 10)}


class Editor(Screen):
    """Draws a map with the keyboard or the mouse."""

    def __init__(
        self, context: Context, choice: str = "", tell: Callable[[str], None] | None = None
    ) -> None:
        super().__init__(context)
        self._tell = tell
        # A grid that needs a legend is opened once that has been asked for.
        self._unread = choice if choice and needs_a_legend(context.store.maps, choice) else ""
        self._is_declined = False
        self._has_offered_drafts = False
        self._open("" if self._unread else choice)

    def shown(self) -> Move | None:
        unread, self._unread = self._unread, ""
        if unread:
            self._is_declined = True  # unless the answer is a map
            return AskLegend(unread, self._open)
        if self._is_declined:
            return Go.BACK
        self._move(0, 0)  # a draft may have another size
        if self._has_offered_drafts:
            return None
        self._has_offered_drafts = True
        context = self.context
        drafts = context.store.drafts.left_for(self.document.origin.file, context.notices.add)
        return OfferDrafts(self.document, drafts) if drafts else None

    def _open(self, choice: str) -> None:
        self.document = MapDocument(self.context.store, choice)
        self._is_declined = False
        self._cursor = (self.document.map.width // 2, self.document.map.height // 2)
        self._viewport = Viewport()
        self._symmetry = "rotate" if self.document.is_new else "off"
        self._brush = "Wall"
        self._pen = ""  # "draw" or "erase" while moving leaves a trail
        self._shape: tuple[str, Cell] | None = None  # its key, and where it began
        self._prompt: Prompt | None = None
        self._card: tuple[Line, ...] = ()  # shown until the next key
        self._said = self.document.guess
        self._stroke = ""  # "draw" or "erase" during a mouse drag
        if problems := self.document.problems_in_file:
            self._cursor = problems[0].cell or self._cursor
            self._move(0, 0)

    @property
    def takes_text(self) -> bool:
        return self._prompt is not None

    def only_moves(self, key: Key) -> bool:
        return super().only_moves(key) or key.name in (*_JUMPS, "u", "r")

    def key(self, key: Key) -> Move | None:
        self._said, self._stroke, self.document.problems_in_file = "", "", []
        if prompt := self._prompt:
            move = prompt.key(key)
            self._prompt = prompt if prompt.open else None
            return move
        if self._card:
            self._card = ()
        elif key.name in BY_WORD:
            self._move(BY_WORD[key.name].dx, BY_WORD[key.name].dy)
        elif key.name in _JUMPS:
            self._move(*_JUMPS[key.name])
        elif self._shape and key.name in (self._shape[0], "space", "enter"):
            self._finish_shape(*self._shape)
        elif key.name in _SHAPES:
            self._shape, self._pen = (key.name, self._cursor), ""
        elif key.name in QUESTIONS:
            self._ask(QUESTIONS[key.name])
        elif key.name in ("escape", "q"):
            return self._escape()
        elif key.name == CODE_KEY and self.document.map.spawns:
            self.document.update_draft()  # no work is done here while another screen is on top
            return ShowCode(self.document.map)
        elif key.name == "t":
            self.document.update_draft()
            return CountDown(LiveMatch(self.context, Series.trial(self.context, self.document.map)))
        elif action := self._actions().get(key.name):
            action()
        return None

    def point(self, pointer: Pointer) -> Move | None:
        """The left button uses the brush, and the right one erases."""
        if self._card:
            self._card = ()
        elif pointer.button is not None and pointer.action is Action.PRESS and not self._prompt:
            name = dict(enumerate(BUTTONS)).get(pointer.button, self._brush)
            if name in COMMANDS:
                return self.key(Key(COMMANDS[name]))
            self._take_brush(name)
        elif pointer.cell and not self._prompt:
            before, self._cursor = self._cursor, self._viewport.on_map(pointer.cell)
            self._move(0, 0)
            self._said, self.document.problems_in_file = "", []
            if pointer.action is Action.DRAG:
                if self._stroke:
                    self._paint(drawing.line_cells(before, self._cursor), self._stroke, joins=True)
            elif self._shape:
                self._finish_shape(*self._shape)
            elif pointer.is_right or self._brush in ("Wall", "Erase"):
                self._stroke = "erase" if pointer.is_right else self._pen_for(self._cursor)
                self.document.history.end_stroke()
                self._paint([self._cursor], self._stroke, joins=True)
            else:
                self._stroke = ""
                self._use_brush()
        return None

    def _take_brush(self, name: str) -> None:
        self._brush, self._shape, self._pen = name, None, ""

    def _use_brush(self) -> None:
        game_map, here = self.document.map, self._cursor
        if self._brush in SHAPE_KEYS:
            self._shape, self._pen = (SHAPE_KEYS[self._brush], here), ""
        elif self._brush != "Spawn":
            self._paint([here], self._pen_for(here))
        elif here in game_map.spawns:
            self.document.history.change(drawing.with_spawn_turned(game_map, here, self._symmetry))
        else:
            number = len(game_map.spawns) % MAX_PLAYERS
            self.document.history.change(drawing.with_spawn(game_map, number, here, self._symmetry))

    def _pen_for(self, cell: Cell) -> str:
        """The wall brush erases if it comes down on something."""
        game_map = self.document.map
        is_bare = game_map.is_floor(cell) and cell not in (*game_map.spawns, *game_map.doors)
        return "draw" if is_bare and self._brush != "Erase" else "erase"

    def _actions(self) -> dict[str, Callable[[], object]]:
        document, game_map = self.document, self.document.map
        here, mode = self._cursor, self._symmetry

        def edit(change: Callable[..., GameMap], *arguments: object) -> Callable[[], None]:
            return lambda: document.history.change(change(game_map, *arguments))

        return {
            "space": self._use_brush,
            "enter": self._use_brush,
            "tab": partial(self._take_brush, cycled(BRUSHES, self._brush, 1)),
            "backspace": partial(self._paint, [here], "erase"),
            "d": partial(self._take_pen, "draw"),
            "x": partial(self._take_pen, "erase"),
            **{str(n + 1): edit(drawing.with_spawn, n, here, mode) for n in range(MAX_PLAYERS)},
            "f": edit(drawing.with_spawn_turned, here, mode),
            "e": lambda: document.history.change(replace(game_map, wrap=not game_map.wrap)),
            "v": self._next_scenery,
            "y": self._next_symmetry,
            "u": partial(self._travel, document.history.undo),
            "r": partial(self._travel, document.history.redo),
            "c": self._check,
            "s": self._save,
            "?": self._help,
            "h": self._help,
        }

    def _move(self, dx: int, dy: int) -> None:
        game_map, before = self.document.map, self._cursor
        self._cursor = (
            max(0, min(before[0] + dx, game_map.width - 1)),
            max(0, min(before[1] + dy, game_map.height - 1)),
        )
        if self._pen and (dx or dy):
            self._paint(drawing.line_cells(before, self._cursor), self._pen)

    def _paint(self, cells: list[Cell], pen: str, joins: bool = False) -> None:
        change = drawing.with_walls if pen == "draw" else drawing.erased
        game_map = self.document.map
        self.document.history.change(
            change(game_map, drawing.images(game_map, cells, self._symmetry)), joins
        )

    def _take_pen(self, pen: str) -> None:
        self._pen, self._shape = "" if self._pen == pen else pen, None
        if self._pen:
            self._paint([self._cursor], pen)

    def _shape_cells(self, tool: str, start: Cell) -> list[Cell]:
        if tool == "o":
            return [start, self._cursor]
        if tool in ("l", "[", "]"):
            return drawing.line_cells(start, self._cursor)
        return drawing.box_cells(start, self._cursor, filled=tool != "b")

    def _finish_shape(self, tool: str, start: Cell) -> None:
        self._shape = None
        if tool == "o":
            self.document.history.change(
                drawing.with_portal(self.document.map, start, self._cursor, self._symmetry)
            )
        elif tool in ("[", "]"):
            cells = drawing.images(
                self.document.map, self._shape_cells(tool, start), self._symmetry
            )
            self.document.history.change(
                drawing.with_doors(self.document.map, cells, are_shut=tool == "[")
            )
        else:
            self._paint(self._shape_cells(tool, start), "erase" if tool == "delete" else "draw")

    def _next_symmetry(self) -> None:
        self._symmetry = cycled(list(drawing.SYMMETRIES), self._symmetry, 1)

    def _next_scenery(self) -> None:
        scenery = cycled(("", *SCENERIES), self.document.map.scenery, 1)
        self.document.history.change(replace(self.document.map, scenery=scenery))
        self._said = f"Scenery: {scenery or 'plain'}"

    def _ask(self, question: Question) -> None:
        game_map = self.document.map

        def accept(text: str) -> None:
            self._travel(partial(self.document.history.change, question.apply(game_map, text)))
            if lost := cropped(game_map, self.document.map):
                self._said = f"That cut off {lost}. U brings it back."

        self._prompt = Prompt(question.words, question.current.format(game_map), accept, width=80)

    def _travel(self, step: Callable[[], None]) -> None:
        """Make a change after which the map may have another size."""
        step()
        self._shape = None
        self._move(0, 0)

    def _check(self) -> None:
        problems, verdict = self.document.check(even_if_large=True)
        width = self.context.size.columns - 6
        found = [row for problem in problems for row in wrapped(problem, width, Role.WARNING)]
        self._card = (*(found or [line("No problems.")]), *wrapped(verdict, width, Role.DIM))

    def _help(self) -> None:
        self._card = help_card()

    def _name_and_write(self, name: str) -> None:
        self.document.history.change(QUESTIONS["n"].apply(self.document.map, name))
        self._write()

    def _save(self) -> None:
        if self.document.needs_a_name:
            name = self.document.map.name
            self._prompt = Prompt("A name for this map", name, self._name_and_write, width=80)
        else:
            self._write()

    def _write(self) -> None:
        is_clashing = self.document.would_replace_other_work
        self.document.save()
        if self._tell:
            self._tell(self.document.path)
        words = "The file has changed, so this is a copy:" if is_clashing else "Saved as"
        path, most = self.document.path, self.context.size.columns - len(words) - 4
        self._said = f"{words} …{path[-most:]}" if len(path) > most else f"{words} {path}"

    def _escape(self) -> Move | None:
        if self._pen or self._shape:
            self._pen, self._shape = "", None
        elif self.document.unsaved:
            self.confirm(
                "Leave without saving?", self._discard, "The changes are lost. S saves them."
            )
        else:
            return self._discard()
        return None

    def _discard(self) -> Move:
        self.document.drop_draft()
        return Go.BACK

    @property
    def work_delay(self) -> float | None:
        if self.document.has_a_needless_draft:
            return 0
        is_due = self.document.needs_a_draft or self.document.needs_a_check
        return DRAFT_SECONDS if is_due else None

    def work(self) -> None:
        self.document.update_draft()
        if self.document.needs_a_check:
            self.document.check(even_if_large=True)

    def closing(self) -> str:
        if not self.document.keep_draft():
            return ""
        place = "this map" if self.document.origin.file else "Draw a new map"
        return f"your unsaved drawing is kept: the editor offers it when you next open {place}"

    def view(self) -> View:
        footer = hints("Any key closes this") if self._card else palette(self._brush)
        view = View(self._header(), footer, self._card, board=self._board(), takes_mouse=True)
        return self._prompt.over(view) if self._prompt else view

    def _header(self) -> Line:
        if self.document.problems_in_file:
            first, *others = self.document.problems_in_file
            more = f" (+{len(others)})" if others else ""
            return line(f"Line {first.line}{more}: {first.cause}", Role.WARNING)
        if self._said:
            return line(self._said)
        if self._shape:
            return hints(
                f"The {_SHAPES[self._shape[0]]} has one end",
                "Space or a click puts the other",
                "Esc cancel",
            )
        if self._pen:
            return hints(f"Moving will {self._pen}", "Esc stop")
        (problems, verdict), game_map = self.document.check(), self.document.map
        more = f" (+{len(problems) - 1})" if len(problems) > 1 else ""
        name = clip(game_map.name, 20) + "*" * self.document.unsaved
        remark = Span(problems[0] + more, Role.WARNING) if problems else Span(verdict)
        facts = (
            f"symmetry {self._symmetry}",
            f"edges {'wrap' if game_map.wrap else 'solid'}",
            "{},{}".format(*self._cursor),
        )
        size = Span(f"  {game_map.width}x{game_map.height} · ")
        header = Span(name, Role.TITLE), size, remark, Span(" · ".join(("", *facts)), Role.DIM)
        return fitted(header, self.context.size.columns)

    def _board(self) -> Board:
        """The part of the map around the cursor, with the shape in progress marked."""
        game_map, marked = self.document.map, {self._cursor}
        if self._shape:
            marked = drawing.images(game_map, self._shape_cells(*self._shape), self._symmetry)
        return self._viewport.board(
            game_map, self.context.size.comfortable_board, self._cursor, marked
        )
