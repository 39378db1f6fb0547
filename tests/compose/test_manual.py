"""The manual and the compose file keep up with the code. These need no Docker."""

import re
import subprocess
from pathlib import Path

import pytest

from cardhall_runtime.variables import is_known
from deploy.settings_table import MANUAL, SERVICES, settings_table

ROOT = Path(__file__).parents[2]
COMPOSE = (ROOT / "docker-compose.yml").read_text()
# The image and the gateway agree on these, or they are only for workers on other hosts.
NOT_FOR_COMPOSE = {"listen", "metrics_address", "engine_tls", "engine_ca"}


def block(heading):
    indent = heading.removesuffix(heading.lstrip())
    return re.search(rf"^{heading}:.*\n({indent} .*\n)+", COMPOSE, re.MULTILINE)[0]


def test_the_manual_has_every_setting():
    assert f"{settings_table()}\n" in MANUAL.read_text(), "run: python deploy/settings_table.py"


def test_the_manual_has_every_variable_of_the_compose_file():
    manual = MANUAL.read_text()
    assert [name for name in re.findall(r"CARDHALL_\w+", COMPOSE) if name not in manual] == []


def test_the_manual_has_every_metric_and_no_other():
    sources = "".join(path.read_text() for path in ROOT.glob("*/*/cardhall_*/**/*.py"))
    defined = set(
        re.findall(r'(?:Counter|Gauge|Histogram|MetricFamily)\(\s*"(cardhall_\w+)"', sources)
    )
    rows = re.findall(r"^\| `cardhall_.*?\|", MANUAL.read_text(), re.MULTILINE)
    assert set(re.findall(r"\w+", "".join(rows))) == defined


@pytest.mark.parametrize("service", SERVICES)
def test_compose_passes_a_service_its_settings_and_no_others(service):
    text = block(f"  {service}")
    if "*server-settings" in text:
        text += block("x-server-settings")
    passed = {name.lower() for name in re.findall(r"^ +CARDHALL_(\w+):", text, re.MULTILINE)}
    assert passed - {"secrets_dir"} == SERVICES[service].model_fields.keys() - NOT_FOR_COMPOSE


def test_no_name_in_the_manual_or_a_compose_file_is_taken_for_a_mistake():
    pages = [*ROOT.glob("docs/*.md"), *ROOT.glob("docker-compose*.yml")]
    names = set(re.findall(r"CARDHALL_\w+", "".join(page.read_text() for page in pages)))
    assert [name for name in names if not is_known(name)] == [], "add it to variables.py"


def test_a_clone_made_for_windows_has_scripts_that_run(tmp_path):
    checkout = ["git", "-c", "core.autocrlf=true", "checkout-index", "-a", f"--prefix={tmp_path}/"]
    subprocess.run(checkout, cwd=ROOT, check=True)
    scripts = [*tmp_path.glob("deploy/**/*.*"), tmp_path / ".ci/run", tmp_path / "Makefile"]
    assert [path.name for path in scripts if b"\r" in path.read_bytes()] == []
