"""What follows a match, with no screen."""

from snakeduel.app.records import Records
from snakeduel.evening.evening import Evening
from snakeduel.evening.series import Series
from snakeduel.match.followers import EventQueue
from snakeduel.settings.preferences import Preferences
from snakeduel.settings.table import Settings
from snakeduel.storage.store import DiskStore
from snakeduel.view.notices import Notices
from snakeduel.view.view import DisplaySize


def started(**settings):
    store, notices = DiskStore(), Notices()
    preferences = Preferences(Settings(**settings), store.save_settings, seed=1)
    events = EventQueue([Records(store, notices)])
    evening = Evening(preferences, notices, DisplaySize(), store, events)
    return Series.start(evening, evening.settings), evening


def lose(series, *losers):
    for loser in losers:
        if series.match.arena.outcome:
            series.next_round()
        series.match.round.step()
        series.match.round.forfeit(loser)
        series.match.round.stop()
    return series


def test_the_winner_stays_on_and_the_loser_picks():
    series, evening = started(names=("Ann", "Bo", "C", "D"), waiting=("Cy",), rounds=1)
    assert lose(series, 0).picker() == 0 and not series.offer()
    series.rematch("torus")
    assert (series.match.names, series.match.arena.map.name) == (["Cy", "Bo"], "Torus")
    assert evening.settings.waiting == ("Ann",)


def test_a_clear_result_against_a_bot_offers_the_next_rung():
    series, evening = started(players=("human", "level4"))
    lose(series, 1, 1, 1).offer().take()
    assert (series.match.seats[1].spec, evening.bot_level) == ("level5", "level5")
    assert lose(series, 0, 0, 0).offer().words == "Play Ziggy, the next bot down"


def test_a_close_match_offers_nothing_and_its_rematch_knows_the_record():
    series, _ = started(names=("Ann", "Bo", "C", "D"))
    assert lose(series, 0, 1, 0, 1, 1).offer() is None
    series.rematch()
    assert series.record(series.scores) == "Ann v Bo: 1-0 tonight"
    assert [seat.wins for seat in series.match.seats] == [0, 0]
