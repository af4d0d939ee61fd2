import tracemalloc

from hypothesis import given
from hypothesis import strategies as st

from snakeduel import load_map
from snakeduel.arena.grid import GameMap
from snakeduel.mapmaking import drawing
from snakeduel.mapmaking.history import History

CELLS = st.sets(st.tuples(st.integers(0, 19), st.integers(0, 11)), max_size=5)
EDITS = [
    drawing.with_walls,
    drawing.erased,
    lambda game_map, cells: drawing.with_doors(game_map, cells, are_shut=len(cells) > 2),
    lambda game_map, cells: drawing.resized(game_map, 20 + len(cells), 12),
]


@given(st.lists(st.tuples(st.sampled_from(EDITS), CELLS), max_size=8))
def test_undo_and_redo_pass_through_every_state(edits):
    history = History(load_map("pocket"))
    states = [history.map]
    for edit, cells in edits:
        history.change(edit(history.map, cells))
        states += [history.map] * (history.map != states[-1])
    for step, expected in (history.undo, states[-2::-1]), (history.redo, states[1:]):
        for state in expected:
            step()
            assert history.map == state


def test_a_stroke_costs_what_it_drew_and_not_the_whole_map():
    walls = frozenset((x, y) for x in range(200) for y in range(0, 200, 2))
    history = History(GameMap(200, 200, walls))
    tracemalloc.start()
    sizes = []
    for x in range(20):
        history.change(drawing.with_walls(history.map, {(x, 1)}))
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert (sizes[-1] - sizes[1]) / len(sizes) < 5000
