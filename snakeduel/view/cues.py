"""Which sounds go with a match's events, for this machine's speaker and for guests."""

from enum import StrEnum

from snakeduel.arena.events import EventKind
from snakeduel.arena.items import LANDING
from snakeduel.arena.items.food import FOOD
from snakeduel.arena.stages.doors import DOOR
from snakeduel.match.events import Counted, MatchEvent, RoundEnded, Stepped
from snakeduel.match.match import Match


class Cue(StrEnum):
    """A sound effect."""

    COUNT = "count"
    GO = "go"
    EAT = "eat"
    BONUS = "bonus"
    CRASH = "crash"
    WIN = "win"
    DASH = "dash"
    ALARM = "alarm"
    FLIP = "flip"
    BITE = "bite"
    SPIT = "spit"
    CUT = "cut"


def cues_for(match: Match, event: MatchEvent) -> list[Cue]:
    if isinstance(event, Stepped) and not event.events:
        return []  # as on most ticks
    cues = []
    match event:
        case Stepped(happened) if match.round.pace.hurried_since is None:
            for what, _, _, item in happened:
                if what is EventKind.DIED:
                    cues.append(Cue.CRASH)
                elif what is EventKind.DASHED:
                    cues.append(Cue.DASH)
                elif what is EventKind.MARKED and item != DOOR:
                    cues.append(Cue.ALARM)
                elif what is EventKind.USED:
                    cues.append(next((cue for cue in Cue if cue == item), Cue.BONUS))
                elif what is EventKind.CUT:
                    cues.append(Cue.CUT)
                elif what is EventKind.TOOK and item and item != LANDING.name:
                    cues.append(Cue.EAT if item == FOOD.name else Cue.BONUS)
        case Counted(seconds):
            cues.append(Cue.COUNT if seconds else Cue.GO)
        case RoundEnded(_, arena) if arena.outcome and arena.outcome.winner is not None:
            cues.append(Cue.WIN)
    return list(dict.fromkeys(cues))
