"""A slice of `make prove`."""

from itertools import permutations
from random import Random

import pytest

from tests.arena import proof


@pytest.mark.long
@pytest.mark.parametrize("field", proof.FIELDS, ids=str)
def test_every_tick_from_some_positions_agrees_with_the_naive_model(field):
    rng = Random(0)
    for first in rng.sample(proof.first_snakes(field)[:12], 4):
        found = list(proof.positions_with(field, first))
        for snakes, _ in rng.sample(found, min(len(found), 20 if field.snakes == 2 else 3)):
            assert proof.check(field, snakes) == 4 * 8**field.snakes


@pytest.mark.parametrize(
    "field", [proof.Field(3, 2, 4, True), proof.Field(2, 3, 3, False)], ids=str
)
def test_symmetry_leaves_no_position_out(field):
    cells = [set(body) for body in proof.bodies(field)]
    apart = sum(
        len(set().union(*snakes)) == sum(map(len, snakes))
        for snakes in permutations(cells, field.snakes)
    )
    firsts = proof.first_snakes(field)
    assert sum(count for n in firsts for _, count in proof.positions_with(field, n)) == apart
