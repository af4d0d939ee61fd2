"""What guests can choose and ask for, and what the host can do about them."""

from snakeduel.arena.grid import Direction
from snakeduel.evening.lobby.link import GuestPhase
from snakeduel.evening.lobby.state import Wish
from snakeduel.input.keys import Key
from snakeduel.net.messages import Replay, encode
from snakeduel.ui.screens.guest import GuestScreen
from snakeduel.view.view import DisplaySize
from tests.support.driver import Driver, marked_card, text_of
from tests.support.network import Network


def screen_of(guest):
    driver = Driver()
    driver.machine.open(GuestScreen, guest)
    return driver


def press(net, guest, keys):
    screen_of(guest).press(keys)
    net.exchange()
    net.exchange()


def lost_by_the_guest():
    net = Network(rounds=1)
    guest = net.join("Bo")
    net.start()
    guest.turn(0, Direction.DOWN)
    while net.game.screen == "Play":
        net.tick()
    net.tick(20)
    assert "Player 1 wins 1 - 0" in net.game.text
    return net, guest


def test_guests_choose_their_own_colour_and_team():
    net = Network()
    guest = net.join("Bo", "Cy")
    before = net.game.machine.screen.lineup.seats
    press(net, guest, "c tab t")
    host, bo, cy = net.game.machine.screen.lineup.seats
    assert host == before[0] and bo.colour != before[1].colour
    assert bo.team is None and f"Cy ready team {cy.team}" in text_of(guest.view)


def test_a_team_is_offered_once_there_are_three_players():
    net = Network()
    guest = net.join("Bo")
    assert "C colour · Esc" in screen_of(guest).text
    net.game.choose("More options")
    net.join("Cy", address="10.0.0.3")
    assert "C colour · T team" in screen_of(guest).text


def test_guests_see_whom_the_host_is_waiting_for():
    net = Network()
    guest = net.join("Bo")
    guest.set_ready(False)
    net.exchange()
    net.start()
    assert "is waiting for Bo" in " ".join(text_of(guest.view).split())


def test_a_guest_asks_for_a_pause_and_the_host_decides():
    net = Network()
    guest = net.join("Bo")
    net.start()
    press(net, guest, "space")
    assert net.game.screen == "Play" and "Bo asks for a pause · Space pauses" in net.game.text
    assert "Bo asks" in text_of(guest.view) and "Space pauses" not in text_of(guest.view)
    net.game.press("space")
    net.exchange()
    press(net, guest, "enter")
    assert net.game.screen == "Paused" and "Bo asks to go on" in net.game.text


def test_a_guest_asks_for_a_rematch_and_gets_one_replay():
    net, guest = lost_by_the_guest()
    press(net, guest, "enter")
    assert "Bo asks for a rematch" in net.game.text
    press(net, guest, "r")
    assert all("Bo asked for a slow replay" in t for t in (net.game.text, text_of(guest.view)))
    net.tick(3)
    assert net.in_step(guest)
    net.game.tick_until("MatchResult")
    net.exchange()
    press(net, guest, "r")
    assert net.game.screen == "MatchResult"


def test_a_guests_status_line_follows_the_replay():
    net, guest = lost_by_the_guest()
    at_the_end = guest.view.header
    press(net, guest, "r")
    assert guest.view.header == net.game.machine.view().header != at_the_end
    net.game.tick_until("MatchResult")
    net.exchange()
    assert guest.view.header == at_the_end


def test_a_guest_is_offered_only_the_keys_that_would_do_something():
    def offered():
        net.exchange()
        return [key for key in ("Enter ask", "R replay") if key in screen_of(guest).text]

    net, guest = lost_by_the_guest()
    assert offered() == ["Enter ask", "R replay"]
    press(net, guest, "r")
    assert offered() == []
    net.game.tick_until("MatchResult")
    assert offered() == ["Enter ask"]
    net.game.press("enter space")
    assert offered() == ["Enter ask"]
    net.game.choose("Help")
    assert offered() == []


def test_the_guest_who_lost_picks_the_map_and_a_watcher_does_not():
    net, guest = lost_by_the_guest()
    watcher = net.join("Cy", address="10.0.0.3")
    net.game.choose("Bo picks a map")
    net.exchange()
    assert "Bo picks a map" in text_of(guest.view) and net.in_step(guest)
    first = marked_card(guest.view)
    press(net, watcher, "right enter")
    net.game.press("right d enter")
    assert marked_card(net.game.view) == marked_card(guest.view) == first
    press(net, guest, "right right right")
    assert (picked := marked_card(guest.view)) != first
    press(net, guest, "enter")
    assert net.game.screen == "Play" and net.game.match.arena.map.name == picked


def test_the_cards_close_if_the_guest_who_picks_a_map_leaves():
    net, guest = lost_by_the_guest()
    assert not guest.view.board.is_whole  # or it would have the arrows of a wrapping edge
    net.game.choose("Bo picks a map")
    net.drop(guest)
    assert net.game.screen == "MatchResult"


def test_a_guest_picks_a_cups_next_game_with_their_action_key():
    net = Network(cup=True)
    guest = net.join("Bo")
    net.start()
    guest.turn(0, Direction.DOWN)
    while net.game.screen != "Cards":
        net.tick()
    press(net, guest, "left")
    picked = marked_card(guest.view)
    assert "Player 1 1 - 0 Bo" in text_of(guest.view) and "It starts in" in text_of(guest.view)
    press(net, guest, "e")
    match = net.game.match
    assert f"{match.rules.name.title()} on {match.arena.map.name}" == picked


def test_a_guest_gets_a_gif_of_the_round_but_only_by_asking():
    net, guest = lost_by_the_guest()
    guest.receive(encode(Replay("unasked")))
    assert not guest.replay
    screen = GuestScreen(context := Driver().context, guest)
    screen.key(Key.typed("g"))
    net.exchange()
    net.exchange()
    screen.refreshed()
    assert context.gifs.make.call_args.args[0] == net.game.match.recording


def test_a_wish_that_nobody_wanted_is_not_granted_later():
    net = Network()
    guest = net.join("Bo")
    guest.ask(0, Wish.PAUSE)
    net.exchange()
    net.start()
    net.game.machine.refresh()
    assert "asks" not in net.game.text


def test_a_benched_guest_watches_and_everyone_sees_it():
    net = Network()
    bo, cy = net.join("Bo"), net.join("Cy", address="10.0.0.3")
    cy.set_ready(False)
    net.game.press("home down down down enter").choose("Bench")
    net.exchange()
    assert "Watching: Cy" in text_of(bo.view) and "Cy is watching" in net.game.text
    net.start()
    assert (bo.seats, cy.seats, cy.phase) == ([1], [None], GuestPhase.PLAY)
    assert "You are watching" in screen_of(cy).text
    assert "Watching: Cy" in net.game.press("space").text


def test_a_removed_guest_is_told_and_stays_out():
    net = Network()
    guest = net.join("Bo")
    net.game.press("home down down enter").choose("Remove")
    net.exchange()
    assert "removed" in guest.ended and "removed" in net.join("bo").ended
    assert not net.join("Cy", address="10.0.0.3").ended


def test_a_fitted_map_fits_the_smallest_screen():
    net = Network(map="fit")
    net.game.context.size = DisplaySize(240, 70, (120, 68), (240, 136))
    net.join("Bo")
    net.start()
    assert DisplaySize().fits(net.game.view.board)


def test_no_round_starts_that_a_player_cannot_see():
    net = Network()
    bo = net.join("Bo", size=DisplaySize(12, 6, (6, 4), (12, 8)))
    net.start()
    assert net.game.screen == "Lobby"
    assert all("too large" in text for text in (net.game.text, text_of(bo.view)))
    bo.resize(DisplaySize())
    net.exchange()
    assert not any("too large" in text for text in (net.game.text, text_of(bo.view)))


def test_a_silent_host_is_noticed_within_five_seconds_and_a_quiet_one_is_not():
    net = Network()
    guest = net.join("Bo")
    for _ in range(20):
        net.wait(0.5)
        assert not guest.is_silent
    net.now += 5
    assert "The host is not answering" in screen_of(guest).text


def test_a_guest_cannot_change_the_colour_of_a_team_that_someone_else_leads():
    net = Network()
    guest = net.join("Bo", "Cy")
    press(net, guest, "t tab t")
    before = net.game.context.settings
    press(net, guest, "tab c")
    assert net.game.context.settings == before


def test_a_choice_waits_for_a_host_who_is_in_a_submenu():
    net = Network()
    guest = net.join("Bo")
    net.game.choose("More options")
    press(net, guest, "t")
    assert net.game.press("escape").machine.screen.lineup.seats[1].team is not None


def test_one_stray_key_does_not_send_ssh_guests_home():
    net = Network()
    net.game.choose("Guests by ssh")
    net.join("Bo")
    assert "Turn ssh off?" in net.game.press("left left").text and net.game.context.lobby.ssh
    assert not net.game.press("y").context.lobby.ssh
