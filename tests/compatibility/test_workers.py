"""Engines and workers are upgraded apart, so each works beside the other's released version."""

from functools import partial

import pytest

from cardhall import Client
from tests.support.deployment import Deployment
from tests.support.playing import finish_match

pytestmark = pytest.mark.compatibility


@pytest.mark.parametrize("released", ["workers", "halls"])
def test_bots_make_their_own_moves(release, released, tmp_path):
    deployment = Deployment.on_one_address(tmp_path, durable=False)
    (service,) = getattr(deployment, released)
    service.python = release.python
    with deployment, Client(deployment.address) as client:
        client.log_in_as_guest()
        for game in ("big-two", "khanhoo"):
            assert not finish_match(client, game, level="medium").marks
        forced = partial(deployment.halls[0].metric, "cardhall_forced_bot_moves_total")
        while released == "workers" and not forced():  # it needs their answers' times
            finish_match(client)
