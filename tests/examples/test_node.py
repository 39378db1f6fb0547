"""The TypeScript client in examples/node, built beside nothing but the protos."""

import json
import shutil
import subprocess
from collections import Counter
from contextlib import closing, contextmanager

import pytest

import cardhall
from cardhall.v1.table_pb2 import TABLE_STATUS_FINISHED
from cardhall_games.seeding import commit_to
from tests.docs.pages import ROOT
from tests.examples.running import output_of
from tests.support.playing import SHORT_MATCHES
from tests.support.relay import Relay
from tests.support.waiting import PATIENCE, wait_until

pytestmark = pytest.mark.outside


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    """The command that runs the client. Building it checks its types."""
    root = tmp_path_factory.mktemp("node")
    shutil.copytree(ROOT / "protos", root / "protos")
    built = shutil.ignore_patterns("node_modules", "generated", "dist")
    project = shutil.copytree(ROOT / "examples" / "node", root / "examples" / "node", ignore=built)
    output_of("npm", "install", "--prefer-offline", "--no-audit", "--ignore-scripts", cwd=project)
    output_of("npm", "run", "build", cwd=project)
    return ["node", project / "dist" / "main.js"]


@pytest.fixture
def host(platform):
    with cardhall.Client(platform.address) as client:
        client.log_in_as_guest()
        yield client


@pytest.fixture
def shared_table(node, host, tmp_path):
    """Gives the SDK's seat at a table with the Node client, which must end well."""

    @contextmanager
    def sit(address, game, **settings):
        code = host.create_lobby(game, bot_pause_ms=0, **settings).code
        saved, log = tmp_path / "match.json", tmp_path / "node.log"
        command = [*node, "join", code, "--server", address, "--save", saved]
        with log.open("w") as output:
            guest = subprocess.Popen(command, stdout=output, stderr=output)

        def free_seats():
            assert guest.poll() is None, log.read_text()
            return [not each.player_id for each in host.join_lobby(code).occupants]

        try:
            wait_until(lambda: free_seats().count(False) == 2, "the Node client to join")
            if any(free_seats()):
                host.add_bots(code, level="easy")
            with host.sit(host.start_lobby(code), legal_moves=False) as seat:
                yield seat
            assert guest.wait(PATIENCE) == 0, log.read_text()[-2000:]
        finally:
            guest.kill()
            guest.wait()

        record, evidence = host.record(seat.table_id), json.loads(saved.read_text())
        assert record.status == TABLE_STATUS_FINISHED
        assert not record.marks, "no clock or bot moved for either client"
        place = record.result.places[evidence["place"]["seat"]]
        verdict = f"Place {place} at table {record.table}. The shuffle was fair."
        assert log.read_text().splitlines()[-1] == verdict
        heard = [each["text"] for each in evidence["events"] if not each["secret"]]
        told = [each.text for each in host.events(record.table) if not each.secret]
        assert since_the_deal(heard) == since_the_deal(told), "each event came once"

    return sit


def since_the_deal(texts):
    return texts[next(n for n, text in enumerate(texts) if text.endswith(" deals.")) :]


@pytest.mark.parametrize("game", SHORT_MATCHES)
def test_it_plays_to_the_end_at_a_table_with_the_python_sdk(shared_table, platform, game):
    with shared_table(platform.address, game, **SHORT_MATCHES[game]) as seat:
        for prompt in seat.prompts():
            seat.move(prompt.suggestion)


def test_its_check_skips_a_seat_that_is_out_of_chips(shared_table, platform, host):
    """The host, at seat 0, folds its chips away. It takes some luck for seat 1 to outlast it."""
    for _ in range(40):
        with shared_table(platform.address, "end320", options={"chips": 10}) as seat:
            for prompt in seat.prompts():
                may_fold = any(choice.verb == "fold" for choice in prompt.choices)
                seat.move("fold" if may_fold else prompt.suggestion)
        antes = Counter(each.seat for each in host.events(seat.table_id) if each.kind == "anted")
        if antes[1] > antes[0]:
            return
    pytest.fail("the Node client never outlasted the host")


@pytest.mark.parametrize("rules", [{"style": "taiwan"}, {"deal_all": True, "suit_order": "dhsc"}])
def test_its_check_knows_who_gets_the_spare_card(shared_table, platform, rules):
    """Each seat gets it in about a third of the deals."""
    options = rules | {"deals": 6}
    with shared_table(platform.address, "big-two", players=3, options=options) as seat:
        for prompt in seat.prompts():
            seat.move(prompt.suggestion)


THREE_DEALS = {"players": 3, "options": {"deals": 3}}


def test_it_resumes_a_broken_stream_and_misses_no_event(shared_table, platform):
    with (
        Relay(platform.address) as relay,
        shared_table(relay.address, "big-two", **THREE_DEALS) as seat,
    ):
        for prompt in seat.prompts():
            relay.losing_replies = True
            seat.move(prompt.suggestion)
            relay.cut()


class MoveLosingRelay(Relay):
    """Hangs up in place of passing on every other move."""

    moves = 0

    async def _copy(self, reader, writer, losing):
        to_server = writer.get_extra_info("sockname")[1] != self.port
        with closing(writer):
            while data := await reader.read(1 << 16):
                if to_server and (b"play " in data or b"pass" in data):
                    self.moves += 1
                    if self.moves % 2:
                        return
                writer.write(data)


def test_it_sends_a_lost_move_again(shared_table, platform):
    with (
        MoveLosingRelay(platform.address) as relay,
        shared_table(relay.address, "big-two", **THREE_DEALS) as seat,
    ):
        for prompt in seat.prompts():
            seat.move(prompt.suggestion)
    assert relay.moves >= 6


@pytest.fixture(scope="module")
def honest(node, platform, tmp_path_factory):
    saved = tmp_path_factory.mktemp("honest") / "match.json"
    table = ["big-two", "--bots", "random", "--set", "deals=2"]
    output_of(*node, "play", *table, "--server", platform.address, "--save", saved)
    assert "The shuffle was fair" in output_of(*node, "check", saved)
    return saved.read_text()


def first(evidence, kind):
    return next(event for event in evidence["events"] if event["kind"] == kind)


def change_the_secret(evidence):
    evidence["record"]["secret"] = "00" * 32


def change_a_house_rule(evidence):
    evidence["record"]["options"]["deals"] = "3"


def hide_a_house_rule(evidence):
    del evidence["table"]["settings"]["options"]["deals"]


def drop_the_players_randomness(evidence):
    evidence["record"]["randomness"][evidence["place"]["seat"]] = ""


def change_another_seats_randomness(evidence):
    evidence["record"]["randomness"][evidence["place"]["seat"] - 1] = "loaded"


def swap_the_bottom_cards(evidence):
    shuffle = evidence["record"]["shuffles"][-1]
    *rest, one, other = shuffle["cards"].split()
    shuffle["cards"] = " ".join([*rest, other, one])


def drop_a_shuffle(evidence):
    evidence["record"]["shuffles"].pop()


def move_the_dealer(evidence):
    first(evidence, "deal_started")["seat"] ^= 1


def hide_the_hand(evidence):
    evidence["events"].remove(first(evidence, "dealt"))


def hide_the_deals(evidence):
    evidence["events"].clear()


def deal_another_card(evidence):
    hand = first(evidence, "dealt")["cards"]
    pack = evidence["record"]["shuffles"][0]["cards"].split()
    hand[0] = next(card for card in pack if card not in hand)


@pytest.mark.parametrize(
    ("doctor", "complaint"),
    [
        (change_the_secret, "the secret doesn't fit the commitment"),
        (change_a_house_rule, "the secret doesn't fit the commitment"),
        (hide_a_house_rule, "the record's settings are not those shown"),
        (drop_the_players_randomness, "the seed lacks this seat's randomness"),
        (change_another_seats_randomness, "shuffle 0 of deal 1 is not the seed's"),
        (swap_the_bottom_cards, "shuffle 0 of deal 2 is not the seed's"),
        (drop_a_shuffle, "a shuffle of deal 2 is missing"),
        (move_the_dealer, "the first dealer is not the seed's"),
        (hide_the_hand, "the hand of deal 1 is not the shuffle's"),
        (hide_the_deals, "a deal was never shown to this seat"),
        (deal_another_card, "the hand of deal 1 is not the shuffle's"),
    ],
)
def test_its_check_fails_on_a_doctored_match(node, honest, tmp_path, doctor, complaint):
    doctor(evidence := json.loads(honest))
    (doctored := tmp_path / "doctored.json").write_text(json.dumps(evidence))
    checked = subprocess.run([*node, "check", doctored], capture_output=True, text=True)
    assert (checked.returncode, checked.stderr) == (1, f"the shuffle check failed: {complaint}\n")


@pytest.mark.parametrize(
    ("newer", "named"),
    [
        ({"options": {"wilds": "2"}}, "the option wilds"),
        ({"rulesVersion": 2}, "version 2 of the rules"),
        ({"game": "poker"}, "the game poker"),
        ({"format": 2}, "record format 2"),
    ],
)
def test_a_newer_match_is_not_checked_but_must_keep_its_commitment(
    node, honest, tmp_path, newer, named
):
    def check():
        (saved := tmp_path / "newer.json").write_text(json.dumps(evidence))
        return subprocess.run([*node, "check", saved], capture_output=True, text=True)

    evidence = json.loads(honest)
    record, table = evidence["record"], evidence["table"]
    record |= newer
    table["rulesVersion"] = record["rulesVersion"]
    table["settings"] |= {"game": record["game"], "options": record["options"]}
    evidence["place"]["commitment"] = commit_to(
        bytes.fromhex(record["secret"]),
        table_id=record["table"],
        game=record["game"],
        rules_version=record["rulesVersion"],
        seats=len(record["occupants"]),
        options=record["options"],
    )
    checked = check()
    assert checked.returncode == 2
    assert checked.stdout.endswith(f"it doesn't know {named}: upgrade it.\n")
    for doctor in (swap_the_bottom_cards, change_the_secret):
        doctor(evidence)
        assert check().returncode == 1


def test_it_reports_a_refusal_with_its_reason(node, platform):
    command = [*node, "play", "chess", "--server", platform.address]
    refused = subprocess.run(command, capture_output=True, text=True)
    assert refused.returncode == 1
    assert refused.stderr.endswith("(UNKNOWN_GAME)\n")
