"""A join code that `--code` takes also lets a guest in by ssh."""

import asyncio

import asyncssh
import pytest

from snakeduel.cli.options import join_code
from tests.net.test_admission import PRIVATE, serving


@pytest.mark.parametrize("verb", ["host", "join"])
@pytest.mark.parametrize(
    "code",
    [
        pytest.param("GO🐍", id="newer than Unicode 3.2"),
        pytest.param("GO\u2764\ufe0f", id="a variation selector is dropped"),
        pytest.param("GO\ufffd", id="a forbidden character"),
        pytest.param("GOדן", id="both directions of writing"),
        pytest.param("דן1", id="right to left, but not to its end"),
        pytest.param("\u0180", id="only its capital is too new"),
        pytest.param("\u04cf", id="only its small letter is too new"),
        pytest.param("\u0390", id="its capital changes when it is typed"),
    ],
)
def test_a_code_that_ssh_would_refuse_or_change_is_refused(command, verb, code):
    status, _, error = command(verb, "--code", code)
    assert status == 2 and "ssh can take as a password" in error


@pytest.mark.parametrize("given", ["open sesame!", "São João", "Straße", "蛇", "דן", "ｇｏ\u00a01"])
def test_any_other_code_works_by_ssh_as_it_was_given_and_as_it_is_shown(given):
    shown = join_code(given)

    async def log_in(password):
        async with (
            serving("ssh", shown) as (place, _),
            asyncssh.connect(*place, username="Bo", password=password, **PRIVATE) as connection,
        ):
            return connection.get_extra_info("username")

    assert [asyncio.run(log_in(password)) for password in (given, shown)] == ["Bo", "Bo"]
