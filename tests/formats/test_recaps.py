import json

from snakeduel.arena.snake import Cause
from snakeduel.formats.recaps import recap_entry, recap_from
from snakeduel.match.falls import Fall
from snakeduel.match.recap import Recap
from tests.support.ways import finished


def test_every_field_of_a_recap_survives_a_save():
    """A new field fails here until it has a value in this test, and a key in the format."""
    fall = Fall(cause=Cause.CUT, culprit=1, killer="spit", trapped_by=1)
    recap = Recap(
        winner=1,
        clock_ms=1200,
        deaths={0: fall},
        mode="brawl",
        map="Arena",
        recording=finished().match.recording,
        names=("Ann", "Bo"),
        away=(1,),
    )
    for value in recap, fall:
        defaults = type(value)._field_defaults
        assert [name for name in defaults if getattr(value, name) == defaults[name]] == []
    stored = json.loads(json.dumps(recap_entry(recap, is_recent=True)))
    assert recap_from(stored, 2, damage=[]) == recap
