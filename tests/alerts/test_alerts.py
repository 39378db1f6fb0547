"""The Prometheus rules in deploy/, run by promtool and compared with what real servers report."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

import cardhall
from cardhall_runtime.errors import AnyCall
from tests.support.deployment import Deployment
from tests.support.gateway import gateway_for
from tests.support.waiting import wait_until

ROOT = Path(__file__).parents[2]
RULES = ROOT / "deploy/prometheus/alerts.yml"
MINUTES = 30


def steady(value):
    return f"{value}+0x{MINUTES}"


def rising(each_minute):
    return f"0+{each_minute}x{MINUTES}"


# Each value is just short of its alert. An instance is named for its service.
HEALTHY = {
    'cardhall_overloaded{instance="matchmaker"}': steady(0),
    'cardhall_overloaded{instance="web"}': steady(0),
    'cardhall_lag_seconds_bucket{instance="matchmaker",le="0.1"}': rising(590),
    'cardhall_lag_seconds_count{instance="matchmaker"}': rising(600),
    'cardhall_lag_seconds_bucket{instance="web",le="0.1"}': steady(0),
    'cardhall_lag_seconds_count{instance="web"}': steady(0),
    'cardhall_move_seconds_bucket{instance="engine",le="0.25"}': rising(995),
    'cardhall_move_seconds_count{instance="engine"}': rising(1000),
    'process_cpu_seconds_total{instance="engine"}': rising(45),
    'process_cpu_seconds_total{instance="matchmaker"}': rising(45),
    'process_cpu_seconds_total{instance="web"}': rising(45),
    'cardhall_machine_idle_seconds_total{instance="engine"}': rising(13),
    'cardhall_tables{instance="engine"}': steady(100),
    'cardhall_players{instance="matchmaker"}': steady(100),
    'cardhall_web_up{instance="web"}': steady(1),
    'cardhall_oldest_bot_turn_seconds{instance="engine"}': steady(1.9),
    'cardhall_redis_memory_bytes{instance="matchmaker"}': steady(84),
    'cardhall_redis_max_memory_bytes{instance="matchmaker"}': steady(100),
    'cardhall_redis_up{instance="engine"}': steady(1),
    'cardhall_redis_up{instance="bots"}': steady(1),
    'cardhall_database_up{instance="matchmaker"}': steady(1),
    'cardhall_archive_backlog{instance="matchmaker"}': steady(900),
    'cardhall_refusals_total{instance="engine",reason="BAD_TOKEN"}': rising(5),
    'haproxy_process_current_connections{instance="gateway"}': steady(79),
    'haproxy_process_max_connections{instance="gateway"}': steady(100),
    'haproxy_backend_active_servers{instance="gateway",proxy="engine"}': steady(1),
    'haproxy_backend_active_servers{instance="gateway",proxy="matchmaker"}': steady(1),
    'haproxy_backend_active_servers{instance="gateway",proxy="web"}': steady(1),
}
FAULTS = f'cardhall_refusals_total{{instance="engine",reason="{AnyCall.SERVER_FAULT.name}"}}'
# The one alert that must fire, if any, when one series has other values.
CASES = [
    (None, FAULTS, steady(3)),
    (None, 'cardhall_redis_max_memory_bytes{instance="matchmaker"}', steady(0)),
    (None, 'process_cpu_seconds_total{instance="another program"}', rising(60)),
    (None, 'cardhall_redis_up{instance="engine"}', "1+0x29 0"),
    ("RefusingTables", 'cardhall_overloaded{instance="web"}', "0+0x27 1 0 0"),
    ("Lagging", 'cardhall_lag_seconds_bucket{instance="matchmaker",le="0.1"}', rising(580)),
    ("MovesSlow", 'cardhall_move_seconds_bucket{instance="engine",le="0.25"}', rising(985)),
    ("CoreFull", 'process_cpu_seconds_total{instance="engine"}', rising(50)),
    ("CoreFull", 'process_cpu_seconds_total{instance="matchmaker"}', rising(50)),
    ("CoreFull", 'process_cpu_seconds_total{instance="web"}', rising(50)),
    ("MachineFull", 'cardhall_machine_idle_seconds_total{instance="engine"}', rising(11)),
    ("BotsBehind", 'cardhall_oldest_bot_turn_seconds{instance="engine"}', steady(2.1)),
    ("RedisNearlyFull", 'cardhall_redis_memory_bytes{instance="matchmaker"}', steady(86)),
    ("GatewayNearlyFull", 'haproxy_process_current_connections{instance="gateway"}', steady(81)),
    ("GatewayMissing", 'haproxy_process_current_connections{instance="gateway"}', "1+0x20 stale"),
    ("ServiceDown", 'haproxy_backend_active_servers{instance="gateway",proxy="web"}', steady(0)),
    ("RedisDown", 'cardhall_redis_up{instance="bots"}', steady(0)),
    ("DatabaseDown", 'cardhall_database_up{instance="matchmaker"}', steady(0)),
    ("ArchiveBehind", 'cardhall_archive_backlog{instance="matchmaker"}', steady(1100)),
    ("ServerFault", FAULTS, "_x28 1 1 1"),
    ("ServerFault", FAULTS, "1+0x27 2 2 2"),
]


def promtool(*arguments):
    path = os.pathsep.join([str(ROOT / ".venv/promtool/usr/bin"), os.environ["PATH"]])
    if not (program := shutil.which("promtool", path=path)):
        raise RuntimeError("the tests need promtool: run `make promtool`")
    run = subprocess.run([program, *arguments], capture_output=True, text=True)
    assert not run.returncode, run.stdout + run.stderr


def test_prometheus_accepts_the_configuration():
    promtool("check", "config", RULES.with_name("prometheus.yml"))


@pytest.mark.parametrize(("alert", "series", "values"), CASES)
def test_an_alert_fires_for_its_own_cause_alone(tmp_path, alert, series, values):
    firing = [{"labels": f'{{alertname="Cardhall{alert}"}}', "value": 1}] if alert else []
    query = 'count by (alertname) (ALERTS{alertstate="firing"})'
    inputs = HEALTHY | {series: values}
    test = {
        "interval": "1m",
        "input_series": [{"series": name, "values": each} for name, each in inputs.items()],
        "promql_expr_test": [{"expr": query, "eval_time": f"{MINUTES}m", "exp_samples": firing}],
    }
    (tmp_path / "test.json").write_text(json.dumps({"rule_files": [str(RULES)], "tests": [test]}))
    promtool("test", "rules", tmp_path / "test.json")


def test_every_alert_is_tested_and_documented():
    alerts = set(re.findall(r"alert: (\w+)", RULES.read_text()))
    assert alerts == {f"Cardhall{alert}" for alert, _, _ in CASES if alert}
    assert alerts == set(re.findall(r"`(Cardhall\w+)`", (ROOT / "docs/operations.md").read_text()))


def test_real_servers_report_every_series_that_the_rules_read(tmp_path):
    names = set(re.findall(r"\b(?:cardhall|haproxy|process)_\w+", RULES.read_text()))
    assert names == {series.partition("{")[0] for series in HEALTHY}

    deployment = Deployment(tmp_path, database="sqlite", durable=False)
    with deployment, gateway_for(deployment) as (gateway, web):
        [engine], [matchmaker] = deployment.engines, deployment.matchmakers
        services = {"engine": engine, "matchmaker": matchmaker, "bots": deployment.workers[0]}
        services |= {"web": web, "gateway": gateway}
        client = cardhall.Client(gateway.address, token="wrong")
        with client, pytest.raises(cardhall.Unauthenticated):
            client.view("nosuchtable")
        wait_until(lambda: matchmaker.metric("cardhall_redis_memory_bytes"), "the first gauges")
        reported = [
            (sample.name, sample.labels | {"instance": instance})
            for instance, service in services.items()
            for family in text_string_to_metric_families(
                httpx.get(f"http://{service.metrics_address}/metrics", trust_env=False).text
            )
            for sample in family.samples
        ]
    for series in HEALTHY:
        name, labels = series.partition("{")[0], set(re.findall(r'(\w+)="(.*?)"', series))
        assert any(name == found and labels <= has.items() for found, has in reported), series
