"""Trying each entrant before the first game."""

from contextlib import closing

from snakeduel.arena.arena import Arena
from snakeduel.bots.contests.contestants import START_SECONDS, Waited
from snakeduel.bots.contests.entrants import Entrant, check_program_exists
from snakeduel.bots.messages import move_message, start_message
from snakeduel.errors import UserError
from snakeduel.formats.specs import LEVELS, is_url


def check_entrant(entrant: Entrant, arena: Arena, move_ms: int) -> None:
    """Refuse a server that is not there, or a program that does not survive its first move."""
    if is_url(entrant.spec):
        _check_server(entrant)
    elif entrant.spec not in LEVELS:
        check_program_exists(entrant)
        player = Waited(entrant.spec, entrant.log)
        try:
            player.begin(start_message(arena, 0, move_ms, [entrant.name, "Rival"], 0), "check")
            player.decide(move_message(arena, 0, move_ms))
            if not player.running:
                last_words = player.log.last_line[:200].strip() or "nothing on stderr"
                raise UserError(f"{entrant.name} {player.trouble}: {last_words}")
        finally:
            player.close()


def _check_server(entrant: Entrant) -> None:
    from snakeduel.bots.outside.battlesnake import Connection

    with closing(Connection(entrant.spec)) as connection:
        try:
            connection.call("", None, round(1000 * START_SECONDS))
        except UserError as error:
            raise UserError(f"{entrant.name} {error}") from None
