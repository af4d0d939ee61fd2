import pytest

from tests.support.editing import ROOM


@pytest.fixture
def own_maps(home):
    folder = home / "data/snakeduel/maps"
    folder.mkdir(parents=True)
    return folder


@pytest.fixture
def den(own_maps):
    (own_maps / "den.map").write_text(ROOM)
    return own_maps / "den.map"
