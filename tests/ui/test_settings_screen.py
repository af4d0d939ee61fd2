from snakeduel.text import columns
from snakeduel.view.view import line_columns
from tests.support.driver import Driver


def test_rebinding_refuses_a_key_that_is_taken():
    game = Driver().choose("Settings").choose("Keys").choose("Keys 1").press("t up")
    assert "Up is already up for player 2" in game.text
    assert "P is reserved for pause" in game.press("p").text
    game.press("f g h")
    assert Driver().choose("Play").press("g").tick().moves()[0] == "D"


def test_a_wide_name_is_kept_and_lines_up():
    game = Driver().choose("Match set-up").choose("Seat 1").choose("New name…")
    game.type("蛇" * 20).press("enter")
    name = Driver().context.settings.names[0]
    assert (name, columns(name)) == ("蛇" * 16, 32)
    assert len({line_columns(row) for row in game.view.panel[2:12] if row}) == 1


def test_settings_reach_the_rules():
    game = Driver(mode="timed").choose("Settings").choose("Strict lock").press("escape escape")
    game.choose("Match set-up")
    for label in ("Food", "Time limit", "Speed"):
        game.point_at(label).press("right")
    match = game.press("escape").choose("Start").match
    rules = match.rules
    assert (rules.food, rules.time_limit, rules.tick_ms, match.config.strict) == (10, 120, 85, True)


def test_the_mute_key_is_remembered():
    Driver().press("m")
    assert Driver().context.settings.mute


def test_two_players_can_swap_keys():
    game = (
        Driver()
        .choose("Settings")
        .choose("Keys")
        .press("right escape escape escape")
        .choose("Play")
    )
    assert game.press("up s").tick().moves() == ["U", "D"]
