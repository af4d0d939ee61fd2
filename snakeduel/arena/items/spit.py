"""The spit: a drop that flies straight on, and cuts the first snake that it meets."""

from snakeduel.arena.events import Event, EventKind
from snakeduel.arena.grid import Cell
from snakeduel.arena.items.kind import ItemKind
from snakeduel.arena.snake import Snake
from snakeduel.arena.state import Cut, Drop, State, Tick

DROP_SPEED = 3  # cells a tick
DROP_RANGE = 24


def _spit(state: State, tick: Tick, snake: Snake) -> None:
    tick.spitters.append(snake)  # the drop starts where the head is after its move


def _fly_drops(state: State, tick: Tick) -> None:
    # A head may have moved onto a drop that was already in the air.
    drops = [drop for drop in state.drops if not _hits(state, tick, drop)]
    for snake in tick.spitters:
        if snake in tick.movers and state.is_floor(snake.body[0]):
            drops.append(Drop(snake.body[0], snake.heading, snake.index, DROP_RANGE))
    state.drops = tuple(filter(None, (_flown(state, tick, drop) for drop in drops)))


def _flown(state: State, tick: Tick, drop: Drop) -> Drop | None:
    """Return the drop a tick later, or None if its flight is over."""
    for _ in range(DROP_SPEED):
        cell = state.map.step(drop.cell, drop.heading)
        drop = drop._replace(cell=cell, cells_left=drop.cells_left - 1)
        if not state.is_floor(cell) or _hits(state, tick, drop):
            return None
        tick.events.append(Event(EventKind.FLEW, cell, drop.owner, SPIT.name))
        if not drop.cells_left:
            return None
    return drop


def _hits(state: State, tick: Tick, drop: Drop) -> bool:
    """Return whether the drop cuts anyone where it is. It passes over the spitter's team-mates."""
    spitter = state.snakes[drop.owner]
    victims = [s for s in _snakes_on(state, drop.cell) if s is spitter or s.team != spitter.team]
    for victim in victims:
        tick.cuts.append(Cut(victim, victim.body.index(drop.cell), spitter, SPIT.name))
    return bool(victims)


def _snakes_on(state: State, cell: Cell) -> list[Snake]:
    """Return the living snakes that have a head or another segment on this cell.

    Heads are checked separately, because one that has just moved is not yet in `occupants`.
    """
    owner = state.occupants.get(cell)
    return [s for s in state.snakes if s.alive and (s.index == owner or s.body[0] == cell)]


SPIT = ItemKind("spit", "!", on_use=_spit, before_collisions=_fly_drops)
