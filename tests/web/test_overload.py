from cardhall_runtime import overload
from cardhall_web import bridge
from tests.support.waiting import wait_until


def test_a_lagging_web_service_refuses_new_tables_and_serves_running_ones(
    web, platform, monkeypatch
):
    for name, value in {"LEAST_LOAD": 1, "IDLE_PAUSE": 0.01, "MOST_LATE": 0}.items():
        monkeypatch.setattr(overload, f"_{name}", value)
    monkeypatch.setattr(bridge, "_LOOP_TURNS_IN_A_CALL", 5000)
    browser = web(platform.address, overload_ms=1)
    table_id = browser.sit_down()
    overload.OVERLOADED.set(0)
    with browser.watch(table_id) as messages:
        next(messages)
        wait_until(lambda: overload.OVERLOADED.collect()[0].samples[0].value, "the overload")
        answer = browser.attempt("MatchService/PlayBots", settings={"game": "big-two"})
    assert answer.headers["trailer-cardhall-reason"] == "SERVER_BUSY"
    assert "too busy for a new table" in answer.json()["message"]
    assert browser.finish_match(table_id)
