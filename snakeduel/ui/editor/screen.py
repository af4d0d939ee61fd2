"""The map editor's screen. It passes keys and the mouse to the brushes, and saves the map."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from snakeduel.arena.grid import BY_WORD, MAX_PLAYERS, SCENERIES
from snakeduel.evening.series import Series
from snakeduel.evening.suitability import NOT_IN_THE_LIBRARY, CupVerdict, cup_verdict
from snakeduel.input.keys import REDO, SAVE, UNDO, Key
from snakeduel.input.pointer import Action, Pointer
from snakeduel.mapmaking.drawing import SYMMETRIES
from snakeduel.ui.context import Context
from snakeduel.ui.editor import header
from snakeduel.ui.editor.brushes import BRUSHES, Brushes, Pen, Shape
from snakeduel.ui.editor.help import help_card
from snakeduel.ui.editor.palette import COMMANDS, palette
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
from snakeduel.view.board import Board, Mark
from snakeduel.view.view import Line, Role, View, hints, line, wrapped

DRAFT_SECONDS = 0.8  # from a change until it is written to a draft, which survives a crash
_JUMPS = {"home": (-10, 0), "end": (10, 0), "pageup": (0, -10), "pagedown": (0, 10)}
_SHAPES = {
    "l": Shape.LINE,
    "b": Shape.BOX,
    "k": Shape.FILLED_BOX,
    "delete": Shape.ERASED_BOX,
    "o": Shape.PORTAL,
    "[": Shape.SHUT_DOORS,
    "]": Shape.OPEN_DOORS,
}
_SHORTCUTS = {UNDO: "u", REDO: "r", SAVE: "s"}


class Editor(Screen):
    """Draws a map with the keyboard or the mouse."""

    takes_shortcuts = True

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

    def _open(self, choice: str) -> None:
        self.document = MapDocument(self.context.store, choice)
        self._is_declined = False
        self._viewport = Viewport()
        self._prompt: Prompt | None = None
        self._card: tuple[Line, ...] = ()  # shown until the next key
        self._said = self.document.guess
        self._take_new_brushes()

    def _take_new_brushes(self) -> None:
        self._brushes = Brushes(self.document)
        self._history = self.document.history  # taking up a draft replaces it
        if problems := self.document.problems_in_file:
            self._brushes.jump(problems[0].cell or self._brushes.cursor)

    def shown(self) -> Move | None:
        unread, self._unread = self._unread, ""
        if unread:
            self._is_declined = True  # `_open` clears this if the legend gives a map
            return AskLegend(unread, self._open)
        if self._is_declined:
            return Go.BACK
        if self._history is not self.document.history:
            self._take_new_brushes()
        if self._has_offered_drafts:
            return None
        self._has_offered_drafts = True
        context = self.context
        drafts = context.store.drafts.left_for(self.document.origin.file, context.notices.add)
        return OfferDrafts(self.document, drafts) if drafts else None

    @property
    def takes_text(self) -> bool:
        return self._prompt is not None

    def only_moves(self, key: Key) -> bool:
        return super().only_moves(key) or key.name in (*_JUMPS, "u", "r", UNDO, REDO)

    def _clear_messages(self) -> None:
        self._said = ""
        self.document.problems_in_file = []

    def key(self, key: Key) -> Move | None:
        self._clear_messages()
        if prompt := self._prompt:
            move = prompt.key(key)
            self._prompt = prompt if prompt.open else None
            return move
        if self._card:
            self._card = ()
            if key.name not in _SHORTCUTS:
                return None
        name = _SHORTCUTS.get(key.name, key.name)
        if name != "escape":
            self._brushes.let_go()
        if name in ("escape", "q"):
            return self._escape()
        if name == CODE_KEY and self.document.map.spawns:
            self.document.update_draft()  # `work` is not called while another screen is on top
            return ShowCode(self.document.map)
        if name == "t":
            self.document.update_draft()
            return CountDown(LiveMatch(self.context, Series.trial(self.context, self.document.map)))
        if action := self._actions().get(name):
            action()
        return None

    def _actions(self) -> dict[str, Callable[[], object]]:
        brushes = self._brushes
        return {
            **{name: partial(brushes.move, way.dx, way.dy) for name, way in BY_WORD.items()},
            **{name: partial(brushes.move, *jump) for name, jump in _JUMPS.items()},
            **{name: partial(brushes.mark_end, shape) for name, shape in _SHAPES.items()},
            **{name: partial(self._ask, question) for name, question in QUESTIONS.items()},
            **{str(n + 1): partial(brushes.put_spawn, n) for n in range(MAX_PLAYERS)},
            "space": brushes.use,
            "enter": brushes.use,
            "tab": partial(brushes.take, cycled(list(BRUSHES), brushes.brush, 1)),
            "backspace": brushes.erase,
            "d": partial(brushes.take_pen, Pen.DRAW),
            "x": partial(brushes.take_pen, Pen.ERASE),
            "f": brushes.turn_spawn,
            "e": self._switch_edges,
            "v": self._next_scenery,
            "y": self._next_symmetry,
            "u": partial(self._travel, self._history.undo),
            "r": partial(self._travel, self._history.redo),
            "c": self._check,
            "s": self._save,
            "?": self._help,
            "h": self._help,
        }

    def point(self, pointer: Pointer) -> Move | None:
        brushes = self._brushes
        cell = pointer.cell and self._viewport.on_map(pointer.cell)
        if pointer.action is Action.RELEASE:
            brushes.release()
        elif pointer.action is Action.DRAG:
            if cell:
                brushes.drag(cell)
        elif self._card:
            self._card = ()
        elif not self._prompt:
            self._clear_messages()
            brushes.let_go()
            if cell:
                brushes.press(cell, pointer.is_right)
            elif pointer.words in BRUSHES:
                brushes.take(pointer.words)
            elif pointer.words in COMMANDS:
                return self.key(Key(COMMANDS[pointer.words]))
        return None

    def _switch_edges(self) -> None:
        self._history.change(replace(self.document.map, wrap=not self.document.map.wrap))

    def _next_symmetry(self) -> None:
        self._brushes.symmetry = cycled(list(SYMMETRIES), self._brushes.symmetry, 1)

    def _next_scenery(self) -> None:
        scenery = cycled(("", *SCENERIES), self.document.map.scenery, 1)
        self._history.change(replace(self.document.map, scenery=scenery))
        self._said = f"Scenery: {scenery or 'plain'}"

    def _ask(self, question: Question) -> None:
        game_map = self.document.map

        def accept(text: str) -> None:
            self._travel(partial(self._history.change, question.apply(game_map, text)))
            if lost := cropped(game_map, self.document.map):
                self._said = f"That cut off {lost}. U brings it back."

        self._prompt = Prompt(question.words, question.current.format(game_map), accept, width=80)

    def _travel(self, step: Callable[[], None]) -> None:
        """Make a change after which the map may have another size."""
        step()
        self._brushes.outline = None
        self._brushes.jump(self._brushes.cursor)

    def _cup_verdict(self) -> CupVerdict | None:
        """Return whether the cup will deal this map once it is saved, if it has been checked."""
        document = self.document
        if (unequal := document.check().unequal_cells) is None:
            return None
        is_starred = document.key in self.context.settings.starred
        verdict = cup_verdict(document.map, len(unequal), is_starred, self.context.size)
        return NOT_IN_THE_LIBRARY if verdict.is_dealt and document.is_outside_library else verdict

    def _check(self) -> None:
        findings = self.document.check(even_if_large=True)
        width = self.context.size.columns - 6
        rows = [row for text in findings.problems for row in wrapped(text, width, Role.WARNING)]
        rows = rows or [line("No problems.")]
        rows += wrapped(findings.verdict, width, Role.DIM)
        if cup := self._cup_verdict():
            rows += wrapped(cup.in_full, width)
        self._card = tuple(rows)

    def _help(self) -> None:
        self._card = help_card()

    def _name_and_write(self, name: str) -> None:
        self._history.change(QUESTIONS["n"].apply(self.document.map, name))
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
        path = self.document.path
        if self._tell:
            self._tell(path)
        words = "The file has changed, so this is a copy:" if is_clashing else "Saved as"
        most = self.context.size.columns - len(words) - 4
        self._said = f"{words} …{path[-most:]}" if len(path) > most else f"{words} {path}"

    def _escape(self) -> Move | None:
        if self._brushes.is_busy:
            self._brushes.cancel()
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
        footer = hints("Any key closes this") if self._card else palette(self._brushes.brush)
        view = View(self._header(), footer, self._card, board=self._board(), takes_mouse=True)
        return self._prompt.over(view) if self._prompt else view

    def _header(self) -> Line:
        if self._said and not self.document.problems_in_file:
            return line(self._said)
        if prompting := header.prompting(self.document, self._brushes):
            return prompting
        columns = self.context.size.columns
        return header.standing(self.document, self._brushes, self._cup_verdict(), columns)

    def _board(self) -> Board:
        marks = dict.fromkeys(self.document.check().unequal_cells or (), Mark.UNFAIR)
        marks |= dict.fromkeys(self._brushes.marked_cells, Mark.CURSOR)
        most = self.context.size.comfortable_board
        return self._viewport.board(self.document.map, most, self._brushes.cursor, marks)
