"""How good a position is where tails move: ground, room to survive, length, food and health.

The weights are in cells of ground, and suit games on 11x11.
"""

from itertools import count
from operator import itemgetter

from snakeduel.bots.built_in.chambers import CELL
from snakeduel.bots.built_in.situation import Body, Situation

RIM = 0.5  # the penalty for a cell beside a wall or an edge
CRAMPED = 300  # the penalty for having no room, which falls quadratically as room grows
SMALL_ROOM = 12
SMALL_ROOM_COST = 18
# Each segment of a lead in length is worth LEAD up to LEAD_THAT_TELLS, then FURTHER_LEAD.
LEAD_THAT_TELLS = 4
LEAD = 12
FURTHER_LEAD = 3
FOOD = 3
LOW_HEALTH = 30
HUNGER = 2


class TailsJudge:
    """Floods the board from both heads at once, while the bodies leave their cells."""

    def __init__(self, now: Situation) -> None:
        terrain = now.terrain
        self._stride = terrain.stride
        self._rim = terrain.rim
        self._jumps = None if terrain.plain else terrain.jumps
        self._steps = min(terrain.horizon, terrain.span)
        self._nothing = (0,) * max(1, self._steps)
        # Which segment leaves on each step. On a tick of growth none does, so it is the padding.
        every = now.rules.grow_every
        segments = count()
        order = (-1 if step % every == 0 else next(segments) for step in range(self._steps))
        self._as_they_leave = itemgetter(*order, -1, -1) if every else None
        self._bystanders = sum(now.rivals[1:])
        self._longer_wins = now.rules.longest_survives

    def judge(
        self, mine: Body, theirs: Body, free: int, food: int, my_health: int, their_health: int
    ) -> int:
        lead = len(mine) - len(theirs)
        steps = self._steps
        nothing = self._nothing
        if leave := self._as_they_leave:
            opening = zip(leave(mine + nothing), leave(theirs + nothing), strict=False)
        else:
            opening = zip((mine + nothing)[:steps], theirs + nothing, strict=False)
        me = mine[-1]
        rival = theirs[-1] | self._bystanders
        is_even = not lead or not self._longer_wins
        first, second = (rival, me) if lead < 0 else (me, rival)

        # Pairing each cell with its diagonal neighbour lets two shifts step in all four directions.
        stride = self._stride
        diagonal = self._stride - 1
        jumps = self._jumps
        firsts = seconds = 0
        for left_by_me, left_by_them in opening:
            free |= left_by_me | left_by_them
            pair = first | first << diagonal
            other_pair = second | second << diagonal
            if jumps:
                first = (pair << 1 | pair >> stride | jumps(first)) & free
                second = (other_pair << 1 | other_pair >> stride | jumps(second)) & free
            else:
                first = (pair << 1 | pair >> stride) & free
                second = (other_pair << 1 | other_pair >> stride) & free
            if not (gained := first | second):
                break
            free ^= gained
            firsts |= first
            seconds |= second
        if not is_even:
            seconds &= ~firsts
        my_ground, their_ground = (seconds, firsts) if lead < 0 else (firsts, seconds)

        my_room = my_ground.bit_count()
        their_room = their_ground.bit_count()
        score: float = my_room - their_room
        score -= RIM * (
            (my_ground & self._rim).bit_count() - (their_ground & self._rim).bit_count()
        )
        if my_room < len(mine) or my_room < SMALL_ROOM:
            score -= _cramp(my_room, min(len(mine), 2 * steps))
        if their_room < len(theirs) or their_room < SMALL_ROOM:
            score += _cramp(their_room, min(len(theirs), 2 * steps))
        if lead:
            telling = LEAD_THAT_TELLS if lead > 0 else -LEAD_THAT_TELLS
            if abs(lead) < LEAD_THAT_TELLS:
                telling = lead
            score += LEAD * telling + FURTHER_LEAD * (lead - telling)
        if food:
            score += FOOD * ((my_ground & food).bit_count() - (their_ground & food).bit_count())
        if my_health < LOW_HEALTH or their_health < LOW_HEALTH:
            score += HUNGER * (min(my_health, LOW_HEALTH) - min(their_health, LOW_HEALTH))
        return int(CELL * score)


def _cramp(room: int, length: int) -> float:
    cost = CRAMPED * (1 - room / length) ** 2 if room < length else 0
    return cost + SMALL_ROOM_COST * (SMALL_ROOM - room) if room < SMALL_ROOM else cost
