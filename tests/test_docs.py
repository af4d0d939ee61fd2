"""The examples in the docs are true."""

import doctest
import json
import re
import shlex
import shutil
from dataclasses import fields
from pathlib import Path

import pytest

from snakeduel import MODES, Arena, Rules, parse_map
from snakeduel.bots.messages import move_message
from snakeduel.cli import options
from snakeduel.errors import UserError
from snakeduel.formats.settings import Settings, parse_settings
from snakeduel.mapping.fairness import examine

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page].read_text(), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")])
def test_commands_run_or_get_as_far_as_the_display(page, command, tmp_path, monkeypatch):
    def no_display(_):
        raise UserError("ready to draw")

    monkeypatch.setattr(options, "open_display", no_display)
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    for line in "".join(blocks(page, "sh")).splitlines():
        program, *words = shlex.split(line, comments=True)
        if program == "make":
            assert f"\n{words[0]}:" in (ROOT / "Makefile").read_text()
        else:
            status, _, error = command(*words)
            assert (status, error) in ((0, ""), (1, "snakeduel: ready to draw\n")), line


@pytest.mark.parametrize("page", PAGES)
def test_links_and_paths_lead_somewhere(page):
    text = PAGES[page].read_text()
    for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", text):
        path = PAGES[page].parent / target
        assert path.exists(), target
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in path.read_text().lower()
    assert all(
        (ROOT / "snakeduel" / path).exists() for path in re.findall(r"`(\w+/\w+\.py)`", text)
    )


def test_the_python_examples():
    result = doctest.testfile(str(PAGES["rules.md"]), module_relative=False)
    assert result.attempted and not result.failed
    assert all(f"`{field.name}`" in PAGES["rules.md"].read_text() for field in fields(Rules))


def test_the_map_and_the_bot_and_its_message():
    game_map = parse_map(blocks("maps.md", "map")[0])
    assert examine(game_map).symmetric and not examine(game_map).warnings
    assert (ROOT / "examples/bot.py").read_text().endswith(blocks("bots.md", "python")[0])
    shown, sent = (
        json.loads(blocks("bots.md", "json")[0]),
        move_message(Arena(game_map, MODES["duel"]), 0, 1),
    )
    assert (shown.keys(), shown["snakes"][0].keys()) == (sent.keys(), sent["snakes"][0].keys())


def test_the_settings_shown_are_all_the_defaults():
    (text,) = blocks("files.md", "toml")
    assert parse_settings(text.encode()) == (Settings(), [])
    assert re.findall(r"^\w+", text, re.M) == ["version", *Settings._fields]
