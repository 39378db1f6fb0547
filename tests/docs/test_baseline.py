"""`buf breaking` holds the protos to protos/baseline.binpb."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.docs.pages import ROOT

BUF = Path(sys.executable).with_name("buf")
FIELD = "  string modifier = 6;"


def check_after(tmp_path, replacement):
    protos = shutil.copytree(ROOT / "protos", tmp_path / "protos")
    cards = protos / "cardhall" / "v1" / "cards.proto"
    assert FIELD in cards.read_text()
    cards.write_text(cards.read_text().replace(FIELD, replacement))
    command = [BUF, "breaking", protos, "--against", protos / "baseline.binpb"]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_new_field_is_allowed(tmp_path):
    checked = check_after(tmp_path, f"{FIELD} string flourish = 99;")
    assert checked.returncode == 0, checked.stdout + checked.stderr


@pytest.mark.parametrize("replacement", ["", "int32 modifier = 6;", "string ending = 6;"])
def test_a_field_may_not_be_removed_retyped_or_renamed(tmp_path, replacement):
    checked = check_after(tmp_path, replacement)
    assert checked.returncode != 0
    assert '"Move"' in checked.stdout
