"""The examples in the docs are true."""

import doctest
import json
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import fields
from pathlib import Path
from unittest.mock import Mock

import pytest

from snakeduel import Arena, Rules, parse_map
from snakeduel.arena.grid import BY_LETTER, BY_VECTOR, GameMap
from snakeduel.cli import options
from snakeduel.errors import UserError
from snakeduel.formats.replays import format_replay, parse_replay
from snakeduel.mapmaking.fairness import examine
from snakeduel.match.handicap import MOST_HANDICAP_LIVES
from snakeduel.settings.file import parse_settings
from snakeduel.settings.table import Settings
from snakeduel.testing import position
from tests.support.effort import quick_only

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page].read_text(), re.M | re.S)


@pytest.mark.parametrize("page", quick_only([p for p in PAGES if blocks(p, "sh")], "playing.md"))
def test_commands_run_or_get_as_far_as_the_display(page, command, tmp_path, monkeypatch):
    def no_display(_):
        raise UserError("ready to draw")

    monkeypatch.setattr(options, "open_display", no_display)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    for line in "".join(blocks(page, "sh")).splitlines():
        first, _, piped_to = line.partition(" | ")
        program, *words = shlex.split(first, comments=True)
        if program == "make":
            assert f"\n{words[0]}:" in (ROOT / "Makefile").read_text()
        else:
            status, output, error = command(*words)
            has_a_bug = "adapter.py" in line
            assert (status, error) in ((has_a_bug, ""), (1, "snakeduel: ready to draw\n")), line
            if piped_to:
                assert "move" in subprocess.check_output(piped_to.split(), input=output, text=True)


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


@pytest.mark.parametrize("page", ["rules.md", "testing.md"])
def test_the_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page, page, 0
    )
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert result.attempted and not result.failed


def test_every_rules_value_is_described():
    assert all(f"`{field.name}`" in PAGES["rules.md"].read_text() for field in fields(Rules))


PICTURES = re.findall(r"^```rule ?(.*?)\n(.*?)^```", PAGES["rules.md"].read_text(), re.M | re.S)


@pytest.mark.parametrize(("values", "picture"), PICTURES, ids=range(len(PICTURES)))
def test_a_rule_does_what_its_picture_shows(values, picture):
    lines = picture.splitlines()
    moves = re.search(r"(?<=    )[UDLR][!+]?( [UDLR][!+]?)*(?=    )", lines[0])
    before = "\n".join(line[: moves.start()] for line in lines)
    after = [text for line in lines if (text := line[moves.end() :].strip())]
    arena = position(before, eval(f"Rules({values})"))
    words = moves[0].split()
    arena.step(
        [BY_LETTER[word[0]] for word in words],
        dash=[n for n, w in enumerate(words) if "!" in w],
        use=[n for n, w in enumerate(words) if "+" in w],
    )
    shown = re.sub(r"(\nsnake \d:|,) home \d+ \d+", "", str(arena)).splitlines()
    assert [
        line for line in shown if not line.startswith(("tick:", "ended:", "clock_ms:", "counts:"))
    ] == after


@pytest.mark.long
def test_the_newcomers_property_fails_on_a_drawn_case():
    names = {}
    exec(blocks("testing.md", "python")[1], names)
    with pytest.raises(AssertionError) as failure:
        names["test_the_longest_is_never_killed"]()
    assert 'position("""' in "".join(failure.value.__notes__)


def test_the_map_shown_is_fair():
    game_map = parse_map(blocks("maps.md", "map")[0])
    assert examine(game_map).symmetric and not examine(game_map).warnings


def test_the_grid_shown_is_asked_about_and_then_added(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cave.txt").write_text(blocks("maps.md", "grid")[0])
    status, _, error = command("maps", "add", "cave.txt")
    assert status == 1 and "lines 2 to 6" in error
    (line,) = re.findall(r"`snakeduel (maps add cave.txt .*?)`", PAGES["maps.md"].read_text())
    assert command(*shlex.split(line))[:2] == (0, "cave.txt: added as cave\n")


@pytest.fixture
def replay_shown(tmp_path):
    path = tmp_path / "nook.replay"
    path.write_text(blocks("files.md", "json")[0])
    return path


def test_the_replay_shown_loads_and_has_the_result_shown(replay_shown, command):
    status, output, error = command("replay", str(replay_shown), "--json")
    assert (status, error) == (0, "")
    assert json.loads(output) == json.loads(blocks("files.md", "json")[1])


def test_the_replay_shown_is_what_the_game_writes_but_for_default_rules(replay_shown):
    shown = json.loads(replay_shown.read_text())
    written = json.loads(format_replay(parse_replay(replay_shown.read_bytes())))
    assert written == shown | {"rules": written["rules"] | shown["rules"]}


def assert_shows(shown, sent):
    """An object that has the key "..." may leave fields out. Any other must have them all."""
    if isinstance(shown, dict):
        assert "..." in shown or shown.keys() == sent.keys()
        for key in shown.keys() - {"..."}:
            assert_shows(shown[key], sent[key])
    elif isinstance(shown, list):
        for pair in zip(shown, sent, strict=True):
            assert_shows(*pair)
    else:
        assert shown == sent


def test_the_bot_shown_has_the_conversation_shown(replay_shown, command):
    bot = ROOT / "examples/bot.py"
    assert bot.read_text().endswith(blocks("bots.md", "python")[0])
    _, sent, _ = command("replay", str(replay_shown), "--messages", "Ann")
    answers = subprocess.check_output([sys.executable, bot], input=sent, text=True).splitlines()
    start, first, second, end = sent.splitlines()
    conversation = [start, first, answers[0], second, answers[1], end]
    texts = blocks("bots.md", "json")
    assert "..." not in texts[1], "one message is shown in full"
    shown = [json.loads(text.replace("...", '"...": null')) for text in texts]
    assert_shows(shown, [json.loads(line) for line in conversation])


def test_the_settings_shown_are_all_the_defaults():
    text, _ = blocks("files.md", "toml")
    assert parse_settings(text.encode()) == (Settings(), [])
    assert re.findall(r"^\w+", text, re.M) == ["version", *Settings._fields]


def test_the_example_settings_are_accepted_and_have_the_most_lives():
    settings, complaints = parse_settings(blocks("files.md", "toml")[1].encode())
    assert complaints == []
    assert settings.people[0].handicap.lives == MOST_HANDICAP_LIVES


def test_every_situation_and_each_field_of_a_case_is_described():
    from snakeduel.testing.cases import question
    from snakeduel.testing.situations import SITUATIONS

    names = *SITUATIONS, *question(position(">1.2<"), [[[], []]])
    assert [name for name in names if f"`{name}`" not in PAGES["testing.md"].read_text()] == []


@pytest.mark.long
def test_the_readers_test_of_their_own_engine_runs(monkeypatch):
    class Game:
        def __init__(self, width, height, bodies, food):
            spawns = tuple(body[0] for body in bodies)
            game_map = GameMap(width, height, spawns=spawns, wrap=False)
            self._arena = Arena(game_map, Rules(), bodies=bodies, food=food)

        def tick(self, steps):
            self._arena.step([BY_VECTOR[step] for step in steps])
            self.snakes = [Mock(cells=s.body, alive=s.alive) for s in self._arena.snakes]

    monkeypatch.setitem(sys.modules, "my_game", Mock(Game=Game))
    exec(source := blocks("testing.md", "python")[0], names := {})
    names["test_my_engine"]()
    assert len(source.splitlines()) < 15
