"""snakeduel maps rename, remove and restore"""

import pytest

from snakeduel import load_map
from snakeduel.formats.maps.code import map_code
from snakeduel.storage.store import DiskStore
from snakeduel.ui.map_document import empty_room


@pytest.fixture
def cave():
    store = DiskStore()
    store.save_settings({"map": "cave", "starred": ("cave",)})
    return store.maps.keep(empty_room("Cave"))


def test_a_renamed_map_keeps_its_star_and_stays_chosen(command, cave):
    status, output, _ = command("maps", "rename", "CAVE", "Big \x1b[2JDen")
    settings = DiskStore().load_settings()[0]
    assert status == 0 and "\x1b" not in output and settings.starred == (settings.map,)
    assert load_map(settings.map).name.endswith("Den")


def test_a_removed_map_is_listed_and_restored(command, cave):
    assert command("maps", "remove", cave)[0] == 0
    assert "Cave" not in command("maps", "list")[1] and not DiskStore().load_settings()[0].map
    assert command("maps", "restore")[1].split() == ["cave", "Cave"]
    assert command("maps", "restore", "Cave")[0] == 0 and load_map("cave").name == "Cave"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["remove", "cave", "arena"], "not one of your own"),
        (["remove", "cave", "caev"], "did you mean 'cave'"),
        (["rename", "cave", "Pocket"], "already a map named"),
        (["restore", "cave"], "no removed map"),
    ],
)
def test_a_slip_is_refused_and_changes_nothing(command, cave, words, cause):
    status, _, error = command("maps", *words)
    assert status and cause in error and load_map("cave").name == "Cave"


def test_add_takes_several_codes(command):
    status, output, _ = command("maps", "add", *(map_code(empty_room(name)) for name in "AB"))
    assert (status, output) == (0, "A: added as a\nB: added as b\n")
