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


@pytest.mark.parametrize("name", ["arena.map", "cave.bak"])
def test_a_path_that_is_not_there_stands_for_no_other_map(command, cave, name):
    path = DiskStore().maps.own_folder / name
    assert DiskStore().maps.own_key(str(path)) == ""  # first, so that a slip here removes nothing
    assert command("maps", "remove", path)[0] and command("maps", "rename", path, "Den")[0]
    assert load_map("arena") and load_map("cave")


def test_a_star_goes_with_its_own_map_and_not_with_its_key(command, cave):
    command("maps", "remove", cave)
    assert DiskStore().maps.keep(empty_room("cave")) not in DiskStore().load_settings()[0].starred
    command("maps", "restore", "cave")
    (starred,) = DiskStore().load_settings()[0].starred
    assert load_map(starred).name == "Cave"


def test_links_and_namesakes_are_removed_together_and_can_be_restored(command, cave):
    folder = DiskStore().maps.own_folder
    (folder.parent / "elsewhere.map").write_text((folder / "cave.map").read_text())
    (folder / "cave.txt").symlink_to("../elsewhere.map")
    assert command("maps", "remove", folder / "cave.map", folder / "cave.txt")[0] == 0
    assert [entry.loaded.name for entry in DiskStore().maps.removed()] == ["Cave", "Cave"]
