"""Refusals from the runtime, the matchmaker, the engine and the rules follow accept-language."""

import grpc
import pytest
from google.rpc.error_details_pb2 import ErrorInfo
from google.rpc.status_pb2 import Status

from cardhall.v1.play_pb2 import PlayRequest
from cardhall.v1.play_pb2_grpc import TableServiceStub
from cardhall.v1.text_pb2 import Phrase
from cardhall_games.cards import PACK
from cardhall_text.languages import language_tagged
from tests.matchmaker.raw_clients import BIG_TWO
from tests.support.waiting import PATIENCE

CHINESE = [("accept-language", "zh-HK, en;q=0.5")]
NOT_HELD = "you don't hold {card}: choose from the cards in your hand"
TRANSLATIONS = {
    ("", "this token is wrong, expired or revoked: log in again, or start as a new guest"): "憑證",
    ("", "no player is called {typed}: check the spelling"): "無人{typed}",
    ("", "there is no game {typed}{hint}: the games are {games}"): "無{typed}{hint}{games:、}",
    ("", "the request is {size} bytes: keep it within {most}"): "太大{size}/{most}",
    ("refusal.did_you_mean", " (did you mean {guesses:, | or }?)"): "[{guesses}]",
    ("refusal.not_held", NOT_HELD): "沒有{card}",
}


@pytest.fixture
async def servers(serve, monkeypatch):
    """The test brings its own translations, so that correcting the real ones can't break it."""
    monkeypatch.setattr(language_tagged("zh-Hant"), "translations", TRANSLATIONS)
    return await serve()


async def refusal_of(call):
    """Its message, its metadata and its phrase."""
    with pytest.raises(grpc.aio.AioRpcError) as caught:
        await call
    status = Status.FromString(caught.value.trailing_metadata()["grpc-status-details-bin"])
    assert status.message == caught.value.details()
    info, phrase = ErrorInfo(), Phrase()
    for detail in status.details:
        detail.Unpack(info) or detail.Unpack(phrase)
    return status.message, dict(info.metadata), phrase


async def turn_with_a_missing_card(servers):
    """The player who must move, their table, and a card that they don't hold."""
    players = await servers.guests(4)
    table = await servers.seat_together(players, "big-two")
    for player in players:
        await player.sit(table)
    for player in players:
        update = (await player.GetView(table_id=table.id)).update
        if update.HasField("prompt"):
            hand = update.private_view.zones[0].cards
            return player, table, next(card.text for card in PACK if card.text not in hand)
    raise AssertionError("nobody is asked to move")


async def test_a_refusal_with_no_arguments_is_translated(servers):
    ann = await servers.guest()
    await ann.LogOut()
    assert await refusal_of(ann.GetMe(CHINESE)) == ("憑證", {}, Phrase())
    assert await refusal_of(ann.WatchTicket(CHINESE).read()) == ("憑證", {}, Phrase())


async def test_braces_in_a_players_text_stay_text(servers):
    typed = "'{0} {typed} }{'"
    for headers, expected in (
        (CHINESE, f"無人{typed}"),
        ((), f"no player is called {typed}: check the spelling"),
    ):
        message, metadata, _ = await refusal_of(servers.stranger.LogIn(headers, name=typed[1:-1]))
        assert (message, metadata) == (expected, {"typed": typed})


async def test_the_matchmaker_passes_on_the_engines_translation_and_data(servers):
    ann, settings = await servers.guest(), {"game": "ramchy{}"}
    message, metadata, phrase = await refusal_of(ann.CreateLobby(CHINESE, settings=settings))
    assert message.startswith("無'ramchy{}'[ramchi]big-two、khanhoo")
    assert (metadata["typed"], metadata["hint"]) == ("'ramchy{}'", "refusal.did_you_mean")
    assert metadata["games"].startswith("big-two, khanhoo")
    assert [each.name for each in phrase.arguments] == ["games", "hint", "typed"]

    english, *data = await refusal_of(ann.CreateLobby(settings=settings))
    assert english.startswith("there is no game 'ramchy{}' (did you mean ramchi?): the games are")
    assert data == [metadata, phrase]
    assert await ann.host(BIG_TWO, headers=CHINESE)


async def test_a_client_can_read_the_card_in_a_refusal(servers):
    player, table, card = await turn_with_a_missing_card(servers)
    assert await refusal_of(player.SubmitMove(CHINESE, table_id=table.id, move={"text": card})) == (
        f"沒有{card}",
        {"phrase_key": "refusal.not_held", "card": card},
        Phrase(key="refusal.not_held", arguments=[{"name": "card", "cards": card}]),
    )


@pytest.mark.parametrize("phrases", [False, True])
async def test_a_play_streams_replies_and_ending_are_translated(servers, phrases):
    player, table, card = await turn_with_a_missing_card(servers)
    requests = [
        PlayRequest(open={"table_id": table.id, "extras": {"phrases": phrases}}),
        PlayRequest(move={"request_id": "1", "move": {"text": card}}),
    ]
    metadata = [("authorization", f"Bearer {player.token}"), *CHINESE]
    stream = TableServiceStub(servers.engines[0]).Play(metadata=metadata, timeout=PATIENCE)

    async def next_with(field):
        while not (message := await stream.read()).HasField(field):
            pass
        return getattr(message, field)

    for request in requests:
        await stream.write(request)
    refusal = (await next_with("reply")).refusal
    assert refusal.message == f"沒有{card}"
    assert [each.cards for each in refusal.phrase.arguments] == ([card] if phrases else [])

    too_big = PlayRequest(move={"move": {"text": "x" * 20_000}})
    await stream.write(too_big)
    ending = await next_with("ending")
    assert ending.message == f"太大{too_big.ByteSize()}/16384"
    assert ending.HasField("phrase") == phrases
