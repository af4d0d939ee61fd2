"""Putting a round into words: who hit what, and who won."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from snakeduel.arena.arena import Arena
from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.items import has_held_pickups
from snakeduel.arena.outcome import Ending
from snakeduel.arena.recording import Recording
from snakeduel.arena.rules import Rules
from snakeduel.arena.snake import Cause, has_teams
from snakeduel.arena.stages.doors import DOOR
from snakeduel.match.falls import Fall, latest_falls
from snakeduel.match.match import Match
from snakeduel.match.seat import Seat, sides_of
from snakeduel.text import clip, listed, minutes, short_names
from snakeduel.view.looks import ITEM_LOOKS
from snakeduel.view.view import Line, Role, Span, line, swatch

_DEATHS = {
    Cause.WALL: "{name} hit a wall",
    Cause.EDGE: "{name} ran off the edge",
    Cause.SELF: "{name} ran into their own body",
    Cause.BODY: "{name} ran into {culprit}",
    Cause.HEAD_ON: "{name} lost head-on to {culprit}",
    Cause.STARVED: "{name} starved",
    Cause.LEFT: "{name} left the game",
    Cause.CUT: "{culprit} cut {name} down",
}
SWAP_RULE = "Heads that swap cells both crash, whatever their lengths"
MOST_NAMED = 3
_OWN_DOING = "{name} met their own {item}"
_ENDINGS = {
    Ending.TIME: "Time is up: the longest snake wins",
    Ending.FULL: "The board is full",
    Ending.STOPPED: "The most points win",
}


def deaths_in_words(falls: Mapping[int, Fall], names: Sequence[str]) -> list[str]:
    """Return one sentence for each death."""
    sentences = []
    for player, fall in falls.items():
        rival = fall.culprit
        if rival is not None and falls.get(rival, ())[:2] == (Cause.HEAD_ON, player):
            one, other = sorted((player, rival))
            sentences.append(f"{names[one]} and {names[other]} crashed head-on")
        else:
            sentences.append(death_in_words(player, fall, names))
    return list(dict.fromkeys(sentences))


def death_in_words(seat: int, fall: Fall, names: Sequence[str]) -> str:
    cause, culprit, killer, trapped_by = fall
    if trapped_by is not None:
        return f"{names[trapped_by]} boxed {names[seat]} in"
    form = "{name} hit a door" if killer == DOOR else _DEATHS[cause]
    if killer in ITEM_LOOKS:
        form = _OWN_DOING if culprit == seat else ITEM_LOOKS[killer].kill
    rival = "" if culprit is None else names[culprit]
    return form.format(name=names[seat], culprit=rival, item=killer)


def remarks(arena: Arena, events: Sequence[Event], names: Sequence[str]) -> list[str]:
    """Return the announcements for a step, other than its deaths."""
    said = []
    free_returns = []  # said last, after the spare life that paid for them
    culprit = ""
    for what, _, player, item in events:
        if what is EventKind.MARKED and item != DOOR:
            said.append("The walls are closing in!")
        elif player is None:
            continue
        elif what is EventKind.TOOK and item and arena.snakes[player].alive:
            said.append(ITEM_LOOKS[item].taken.format(name=names[player]))
        elif what is EventKind.USED and item:
            said.append(ITEM_LOOKS[item].used.format(name=names[player]))
        elif what is EventKind.HIT:
            culprit = names[player]
        elif what is EventKind.CUT and item and arena.snakes[player].alive:
            form = _OWN_DOING if culprit == names[player] else ITEM_LOOKS[item].cut
            said.append(form.format(name=names[player], culprit=culprit, item=item))
        elif what is EventKind.DIED and arena.snakes[player].returns_free:
            free_returns.append(f"{names[player]} comes back too")
        elif what is EventKind.DIED and arena.snakes[player].returning:
            said.append("" if arena.rules.respawn_ticks else f"{names[player]} uses a spare life")
    return list(filter(None, dict.fromkeys(said + free_returns)))


def explanations(arena: Arena, names: Sequence[str]) -> list[str]:
    """Return the reasons for a result that its deaths do not show."""
    sentences = []
    winners = [arena.snakes[seat] for seat in arena.outcome.winners] if arena.outcome else []
    if not arena.rules.respawn_ticks and not any(snake.alive for snake in winners):
        spenders = [snake for snake in winners if snake.returning and not snake.returns_free]
        sentences += [f"{names[snake.index]} had a spare life" for snake in spenders]
    if arena.rules.longest_survives and _has_an_unequal_swap(arena):
        sentences.append(SWAP_RULE)
    losers = [snake for snake in arena.snakes if snake not in winners]
    is_by_forfeit = losers and all(snake.forfeited for snake in losers)
    if arena.outcome and arena.outcome.reason in _ENDINGS and not is_by_forfeit:
        ending = _ENDINGS[arena.outcome.reason]
        sentences.append(ending.replace("snake", "team") if has_teams(arena.snakes) else ending)
    return sentences


def _has_an_unequal_swap(arena: Arena) -> bool:
    fallen = [s for s in arena.snakes if s.death and s.since == arena.tick]
    return any(
        (one.body[0], one.came_from) == (other.came_from, other.body[0])
        and len(one.body) != len(other.body)
        for one, other in combinations(fallen, 2)
    )


def winning(winners: Sequence[int], names: Sequence[str]) -> str:
    """Return words such as "Ann wins" or "Ann and Bo win"."""
    if len(winners) > MOST_NAMED:
        return f"{names[winners[0]]}'s team wins"
    return f"{listed([names[seat] for seat in winners])} {'win' if winners[1:] else 'wins'}"


def verdict(arena: Arena, names: Sequence[str]) -> Line:
    """Say who has won the round."""
    if winners := arena.outcome.winners if arena.outcome else ():
        words = Span(f"{winning(winners, names)} the round", Role.PLAYER, winners[0])
        return *map(swatch, winners), words
    has_rivals = len({snake.team for snake in arena.snakes}) > 1
    return line("A draw" if has_rivals else "Game over", Role.TITLE)


def round_in_words(recording: Recording, arena: Arena) -> str:
    """Return who won, how long it took and how, as in "Ann won in 0:14: Bo hit a wall"."""
    names = short_names(recording.names_at(arena.tick))
    time = minutes(arena.clock_ms)
    winners = [names[seat] for seat in arena.outcome.winners] if arena.outcome else []
    if arena.rules.solitary:
        result = f"{arena.snakes[0].points} points in {time}"
    else:
        result = f"{listed(winners)} won in {time}" if winners else f"a draw in {time}"
    how = deaths_in_words(latest_falls(arena), names) + explanations(arena, names)
    return f"{result}: {how[0]}" if how else result


def score_banner(match: Match) -> Line:
    """Return each side's score in large figures, with its name if there is room for that."""
    sides = sides_of(match.seats)
    scores = match.scoring.scores(match)
    room = {1: 25, 2: 25, 3: 14, 4: 9}.get(len(sides), 0)
    spans: list[Span] = []
    for leader, side in sides.items():
        gap = "  " if len(sides) == 2 else "    "
        name = Span(f"{gap}{clip(str(side), room)}  ", Role.PLAYER, leader)
        figure = Span(str(scores[leader]), Role.LARGE, leader)
        is_on_the_right = len(sides) == 2 and spans
        spans += (Span("  -  ", Role.TITLE), figure, name) if is_on_the_right else (name, figure)
    return tuple(spans)


def match_point(match: Match) -> str:
    """Say who can win with the next round, if anyone can."""
    names = [match.shown_names[seat] for seat in match.scoring.at_match_point(match)]
    prize = "cup" if match.is_cup else "match"
    if len(names) == len(match.seats):
        return f"The final round: its winner takes the {prize}!"
    return f"{prize.title()} point for {listed(names)}" if names else ""


def pickup_guide(rules: Rules) -> list[Line]:
    """Return a line for each pickup in play, with its picture."""
    width = max((len(ITEM_LOOKS[name].help) for name in rules.pickups), default=0)
    lines: list[Line] = [
        (Span(name, Role.ITEM, width=3), Span(ITEM_LOOKS[name].help, width=width))
        for name in rules.pickups
    ]
    if has_held_pickups(rules):
        lines.append(
            line(
                "Your action key uses the pickup you hold, or dashes (>>) if you have none.",
                Role.DIM,
            )
        )
    return lines


def handicaps_in_words(seats: Sequence[Seat]) -> str:
    """Return words such as "Bo gets 3 bumps and a spare life", or "" if nobody has a handicap."""
    return " · ".join(
        f"{side} {'get' if side.members[1:] else 'gets'} {seats[leader].handicap_in_play}"
        for leader, side in sides_of(seats).items()
        if seats[leader].handicap_in_play
    )


def handicap_news(match: Match) -> list[Line]:
    """Return a line for each side whose handicap has been moved by the latest round."""
    lines = []
    for leader, side in sides_of(match.seats).items():
        before = match.handicaps_in_round[leader]
        now = match.seats[leader].handicap_in_play
        s = "" if side.members[1:] else "s"
        if now.step > before.step:
            lines.append(line(f"{side} now get{s} {now}", Role.TITLE))
        elif now.step < before.step:
            kept = f", and keep{s} {now}" if now else ""
            lines.append(line(f"{side} lose{s} {before.without(now)}{kept}", Role.TITLE))
    return lines


def bump_in_words(name: str, left: int) -> str:
    if not left:
        return f"That was {name}'s last bump!"
    return f"A bump saved {name} from a crash: {left} left"
