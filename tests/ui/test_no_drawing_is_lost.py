"""A drawing that was saved, or left unsaved for over a second, is still somewhere until its owner
has replaced it or agreed to drop it.

Two editors are driven by keys alone, and the law is checked by searching the user's files.
"""

import tempfile
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from snakeduel.formats.maps.native import grid_rows
from snakeduel.input.pointer import Action, Pointer
from snakeduel.storage.store import DiskStore
from tests.support.driver import Driver
from tests.support.editing import editing, kill
from tests.support.effort import examples

FILES = "cave", "other-cave"  # both maps are named Cave
CHOICES = st.sampled_from(["", "my-map", *FILES, FILES[0]])
EITHER = st.sampled_from([0, 0, 1])
CELLS = [(x, y) for y in range(2, 8) for x in range(2, 18)]


def room(wall):
    rows = [["."] * 20 for _ in range(10)]
    rows[0][0], rows[9][19], rows[wall[1]][wall[0]] = "1", "2", "#"
    return "\n".join(map("".join, rows))


@dataclass
class OpenEditor:
    game: Driver
    document: object
    # The drawing that saving may replace, because this one was made from it.
    made_from: str | None
    # The drawing that this editor has left unsaved for over a second.
    waiting: str | None = None

    @property
    def drawing(self):
        return "\n".join(grid_rows(self.document.map))


class Drawing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.data = Path(self.folder.name)
        (self.data / "maps").mkdir()
        self.editors = {}
        self.saved = {}  # by path
        self.left = {}  # what the ended editors had left unsaved, with what each was made from
        self.unused_cells = (CELLS[n % len(CELLS)] for n in count())
        for name in FILES:
            self.change_from_outside(name)

    @rule(name=st.sampled_from(FILES))
    def change_from_outside(self, name):
        path = self.data / "maps" / f"{name}.map"
        self.saved[path] = room(next(self.unused_cells))
        path.write_text(f"name: Cave\n\n{self.saved[path]}\n")

    @initialize(choice=CHOICES)
    def start_drawing(self, choice):
        self.open_another(0, choice, takes_the_offer=False, is_killed=False)
        self.draw(0, waits=True)

    @rule(which=EITHER, choice=CHOICES, takes_the_offer=st.booleans(), is_killed=st.booleans())
    def open_another(self, which, choice, takes_the_offer, is_killed):
        if which in self.editors:
            self.end(self.editors.pop(which), is_killed)
        game, document = editing(choice, DiskStore(self.data, self.data))
        editor = OpenEditor(game, document, self.saved.get(Path(document.path)))
        if "Unsaved drawings" in game.text:
            game.press("enter" if takes_the_offer else "escape")
            if takes_the_offer:
                assert editor.drawing in self.left, "it was offered what nobody had left"
                editor.waiting = editor.drawing
                editor.made_from = self.left.pop(editor.drawing)
        self.editors[which] = editor

    @rule(which=EITHER, choice=CHOICES)
    def recover_and_save(self, which, choice):
        self.open_another(which, choice, takes_the_offer=True, is_killed=True)
        self.save(which)

    def end(self, editor, is_killed):
        if not is_killed:
            editor.waiting = editor.drawing if editor.document.unsaved else None
            editor.game.machine.close()
        kill(editor.game)
        if editor.waiting:
            self.left[editor.waiting] = editor.made_from

    @rule(which=EITHER, waits=st.booleans())
    def draw(self, which, waits):
        if editor := self.editors.get(which):
            editor.game.send(Pointer(Action.PRESS, cell=next(self.unused_cells)))
            self.changed(editor, waits)

    @rule(which=EITHER, key=st.sampled_from("uur"), waits=st.booleans())
    def undo_or_redo(self, which, key, waits):
        if editor := self.editors.get(which):
            editor.game.press(key)
            self.changed(editor, waits)

    def changed(self, editor, waits):
        if not editor.document.unsaved:
            editor.waiting = None
        elif waits:
            editor.game.tick()
            editor.waiting = editor.drawing

    @rule(which=EITHER)
    def save(self, which):
        if editor := self.editors.get(which):
            if "A name for this map" in editor.game.press("s").text:
                editor.game.press("enter")
            path = Path(editor.document.path)
            assert self.saved.get(path) in (None, editor.made_from), "other work was replaced"
            self.saved[path] = editor.made_from = editor.drawing
            editor.waiting = None

    @rule(which=EITHER, agrees=st.booleans())
    def leave(self, which, agrees):
        if editor := self.editors.get(which):
            if "Leave without saving?" in editor.game.press("q").text:
                editor.game.press("y" if agrees else "n")
                editor.waiting = None if agrees else editor.waiting
            if editor.game.screen != "Editor":
                self.end(self.editors.pop(which), is_killed=True)

    @invariant()
    def every_drawing_is_still_somewhere(self):
        for path, drawing in self.saved.items():
            assert drawing in path.read_text()
        everything = "".join(path.read_text() for path in self.data.glob("*/*"))
        for editor in self.editors.values():
            # Time also passes while a question is read, so a later drawing may be the draft now.
            if editor.waiting and editor.waiting not in everything and editor.document.unsaved:
                editor.waiting = editor.drawing
        waiting = [editor.waiting for editor in self.editors.values() if editor.waiting]
        for drawing in (*self.left, *waiting):
            assert drawing in everything

    def teardown(self):
        for editor in self.editors.values():
            kill(editor.game)
        self.folder.cleanup()


TestDrawing = Drawing.TestCase
TestDrawing.settings = settings(max_examples=max(50, examples(300)), stateful_step_count=20)
