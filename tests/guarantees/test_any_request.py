"""No request, however odd, gets anything but an answer or a refusal with a reason."""

from random import Random

import grpc
import pytest
from google.protobuf.descriptor import FieldDescriptor

from cardhall import Client, LimitReached
from cardhall_runtime.limits import LONGEST_REQUEST_BYTES
from tests.engine.driver import fresh_id
from tests.guarantees.any_rpc import RPCS, outcome, request_for
from tests.support.deployment import Deployment

ROUNDS = 30
ODD_TEXTS = (
    *("", " ", "\0", "\x1b[2J", "\u202e", "{0}", "%s", "{s1}", "*", "-1", "٣", "²", "💥" * 70, "ß"),
    *("x" * 5000, "9" * 5000, "1-", "1-0", "@", "a@1", "../..", "true", "\ufeff", "a\nb", "İ"),
)
ODD_NUMBERS = (0, 1, 2, 3, 4, 9, -1, 1000, 2**31 - 1, -(2**31))
MOVE_WORDS = ("draw", "lay", "add", "discard", "3D", "JK", "/", "to", "2", "low", "of", "♥️", "0")


class Fuzzer:
    """Mostly plausible values, so that requests get past the first check."""

    def __init__(self, rng, plausible):
        self._rng, self._plausible = rng, plausible

    def fill(self, message):
        for field in message.DESCRIPTOR.fields:
            if self._rng.random() < 0.15:
                continue
            held = getattr(message, field.name)
            if field.message_type and field.message_type.GetOptions().map_entry:
                if self._rng.random() < 0.3:
                    held[self._rng.choice(("deals", *ODD_TEXTS))] = self._rng.choice(ODD_TEXTS)
            elif field.is_repeated:
                for _ in range(self._rng.randrange(5)):
                    self.fill(held.add()) if field.message_type else held.append(self._value(field))
            elif field.message_type:
                self.fill(held)
            else:
                setattr(message, field.name, self._value(field))
        return message

    def _value(self, field):
        rng = self._rng
        if field.type == FieldDescriptor.TYPE_BOOL:
            return rng.random() < 0.2
        if field.type != FieldDescriptor.TYPE_STRING:
            return rng.choice(ODD_NUMBERS) if rng.random() < 0.4 else 0
        if rng.random() < 0.2:
            return rng.choice(ODD_TEXTS)
        if field.name in ("text", "verb", "cards", "modifier"):
            return " ".join(rng.choices(MOVE_WORDS, k=rng.choice((0, 1, 1, 4))))
        return fresh_id() if field.name == "request_id" else self._plausible.get(field.name, "")


@pytest.mark.parametrize("name", sorted(RPCS))
def test_odd_requests_are_refused_with_a_reason(with_database, name):
    rng, service = Random(name), RPCS[name].containing_service.name
    with Client(with_database.address) as client, grpc.insecure_channel(client.target) as channel:
        client.log_in_as_guest()
        friend = client.with_token("")
        plausible = {"player": friend.log_in_as_guest().id, "game": "woodward"}
        code = client.create_lobby("woodward", players=2, start_when_full=True).code
        place = friend.join_lobby(code).reservation
        for each in (client, friend):
            each.sit(place.table_id).close()
        plausible |= {"table_id": place.table_id, "commitment": place.commitment}
        plausible["code"] = client.create_lobby("big-two").code
        # A hint would wait for a worker, so it is the player who isn't asked that asks for one.
        is_asked = client.view(place.table_id).HasField("prompt")
        token = (client if is_asked != (name == "GetHint") else friend).token
        if service == "LobbyService":
            token = client.token
        if service in ("TournamentService", "SeasonService"):
            token, plausible["name"] = client.token, f"The season of {name}"
            made = client.create_tournament("big-two", rounds=2, season=plausible["name"])
            plausible["code"] = friend.join_tournament(made.code).code
        if name in ("JoinRematch", "GetRecord"):
            client.with_token(with_database.admin_secret).admin_end_table(place.table_id)
        secrets = {"AdminService": "admin_secret", "InternalService": "internal_secret"}
        token = getattr(with_database, secrets[service]) if service in secrets else token

        fuzzer = Fuzzer(rng, plausible)
        requests = [fuzzer.fill(request_for(name)).SerializeToString() for _ in range(ROUNDS)]
        requests += [rng.randbytes(rng.randrange(40)) for _ in range(5)]
        requests += [each[:-1] for each in requests[:5]]
        opening = []
        if name == "Play":
            opening = [
                type(request_for(name))(open={"table_id": place.table_id}).SerializeToString()
            ]
            # A heartbeat gets no reply, so a move follows each request.
            closing = type(request_for(name))(move={}).SerializeToString()
        for request in requests:
            sent = [*opening, request, closing] if opening else [request]
            answer = outcome(channel, name, token, *sent)
            assert isinstance(answer, str), (answer, request[:300])
            assert answer not in ("SERVER_FAULT", "ENGINE_AWAY"), request[:300]


@pytest.mark.parametrize("name", sorted(RPCS))
def test_a_request_past_the_size_limit_is_refused(with_database, name):
    with Client(with_database.address) as client, grpc.insecure_channel(client.target) as channel:
        client.log_in_as_guest()
        assert (
            outcome(channel, name, client.token, b"x" * (LONGEST_REQUEST_BYTES + 1))
            == "BAD_REQUEST"
        )


def test_a_player_past_the_rate_is_told_when_to_retry_and_others_play_on():
    with (
        Deployment.on_one_address(workers=0, settings={"REQUESTS_PER_SECOND": 2}) as deployment,
        Client(deployment.address, patience=0) as greedy,
    ):
        greedy.log_in_as_guest()
        modest = greedy.with_token("")
        me = modest.log_in_as_guest()
        with pytest.raises(LimitReached) as caught:
            for _ in range(1000):
                greedy.me()
        assert (caught.value.reason, caught.value.retry_after > 0) == ("RATE_LIMITED", True)
        assert modest.me().player == me
