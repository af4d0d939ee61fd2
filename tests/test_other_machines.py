"""Windows, WSL, and a computer with no home folder, all simulated."""

import os
import pwd
import re
import socket
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from snakeduel.net.sockets import why_unreachable
from snakeduel.view.board import Kind, Tile
from tests.support.driver import Driver
from tests.support.screens import glyphs_for


def test_windows_itself_is_one_line(command, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    status, _, said = command("play")
    assert status == 1 and "WSL" in said and said.count("\n") == 1


@pytest.mark.parametrize("words", [(), ("scores",), ("maps", "list")])
def test_no_home_is_one_line(command, monkeypatch, words):
    for name in "HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME":
        monkeypatch.delenv(name)
    monkeypatch.setattr(pwd, "getpwuid", Mock(side_effect=KeyError))
    status, _, said = command(*words)
    assert status == 1 and "set HOME" in said


@pytest.mark.parametrize(("interface", "is_hidden"), [("eth0", True), ("loopback0", False)])
def test_a_lobby_in_wsl_says_if_nobody_can_reach_it(monkeypatch, interface, is_hidden):
    monkeypatch.setattr(os, "uname", lambda: Mock(release="5.15.1-microsoft-standard-WSL2"))
    monkeypatch.setattr(socket, "if_nameindex", lambda: [(1, "lo"), (2, interface)])
    game = Driver().choose("Host a game")
    game.context.lobby.trouble = why_unreachable()
    assert ("networkingMode=mirrored" in game.text) == is_hidden


def test_pairs_of_portals_differ_in_eight_colours():
    palette = glyphs_for(colours=8).palette
    assert len({palette.portal(Tile(Kind.PORTAL, ord(letter))) for letter in "ABCD"}) == 4


def test_the_version_is_the_newest_in_the_changelog(command):
    changelog = (Path(__file__).parents[1] / "CHANGELOG.md").read_text()
    assert command("--version")[1].split()[1] == re.search(r"## (\S+)", changelog)[1]
