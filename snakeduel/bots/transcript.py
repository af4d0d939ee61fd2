"""What a seat was sent in a recorded round, to pipe into its bot again."""

import json
from collections.abc import Iterator

from snakeduel.arena.recording import Recording
from snakeduel.bots.messages import Message, end_message, move_message, start_message
from snakeduel.bots.outside.battlesnake_requests import Server, request_body
from snakeduel.bots.outside.dialects import JsonLines, Tron
from snakeduel.errors import UserError


def transcript(recording: Recording, seat: int, turn: int | None, protocol: str) -> bytes:
    """Return the start message and one turn's question, or the whole round if `turn` is None."""
    messages = list(_messages(recording, seat, turn))
    if protocol == "battlesnake":  # a server is stateless, so the move requests are enough
        moves = (message for message in messages if message["type"] == "move")
        bodies = (request_body(messages[0], move, Server()) for move in moves)
        return b"".join(json.dumps(body).encode() + b"\n" for body in bodies)
    dialect = Tron() if protocol == "tron" else JsonLines()
    return b"".join(map(dialect.phrase, messages))


def _messages(recording: Recording, seat: int, turn: int | None) -> Iterator[Message]:
    arena = recording.start()
    asked = []
    time_ms = recording.move_ms or arena.tick_ms
    yield start_message(arena, seat, time_ms, recording.names, recording.seed)
    while recording.has_more(arena):
        if arena.snakes[seat].alive:
            asked.append(arena.tick)
            if turn is None or turn == arena.tick:
                yield move_message(arena, seat, recording.move_ms or arena.tick_ms)
                if turn is not None:
                    return
        recording.advance(arena)
    if turn is not None:
        last = f"its last was turn {asked[-1]}" if asked else "it had none"
        raise UserError(f"{recording.names[seat]} had no move to make on turn {turn}: {last}")
    if arena.outcome:
        yield end_message(arena, seat)
