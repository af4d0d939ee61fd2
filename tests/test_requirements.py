"""What setup.cfg lets pip install. `make test-oldest` checks the lower bounds."""

from configparser import ConfigParser
from pathlib import Path

import pytest
from packaging.requirements import Requirement


@pytest.mark.parametrize(("platform", "machine"), [("darwin", "x86_64"), ("linux", "aarch64")])
def test_every_computer_gets_a_zeroconf_that_withstands_a_flood(platform, machine):
    setup = ConfigParser()
    setup.read(Path(__file__).parents[1] / "setup.cfg")
    computer = {"sys_platform": platform, "platform_machine": machine}
    allowed = ["0.148.0", "0.154.1"]
    for needed in map(Requirement, setup["options"]["install_requires"].strip().splitlines()):
        if needed.name == "zeroconf" and (not needed.marker or needed.marker.evaluate(computer)):
            allowed = list(needed.specifier.filter(allowed))
    assert allowed == ["0.154.1"]
