"""Checks the settings under compose. With `--record`, a failure also blocks the matchmaker."""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from cardhall_local.check_settings import Findings, ServiceName, check
from cardhall_runtime.environment import BadSetting, Environment
from cardhall_runtime.variables import JOIN_PASSWORD, SECRETS_DIR, is_known

SERVERS = Path("/secrets/servers")
REFUSAL = SERVERS / "refusal"  # no matchmaker starts while this file is there
GENERATED = "generated-"  # how deploy/make_secrets.py begins a secret


def check_compose(variables: Mapping[str, str], folder: Path = SERVERS) -> Findings:
    for name, value in variables.items():
        # A service reads names in any case, but compose passes on only upper-case ones.
        if value and is_known(name.upper()) and not variables.get(name.upper()):
            raise BadSetting(f"{name} is not a setting: rename it to {name.upper()}")
    for name in ("CARDHALL_ADMIN_SECRET", "CARDHALL_INTERNAL_SECRET"):
        secret = variables.get(name, "").strip()
        if secret.startswith(GENERATED) and secret != (folder / name).read_text().strip():
            raise BadSetting(f"{name}: holds a secret that has been replaced: unset it")
    size = variables.get("CARDHALL_REDIS_MAXMEMORY") or "0"
    if not re.fullmatch(r"\d+[kmg]?b?", size.strip(), re.IGNORECASE):
        raise BadSetting("CARDHALL_REDIS_MAXMEMORY: must be a whole size, such as 1500mb or 2gb")

    in_containers = {**variables, SECRETS_DIR: str(folder), "CARDHALL_API_ADDRESS": "unix:/api"}
    findings = check(in_containers, *ServiceName)
    if variables.get(SECRETS_DIR, "") not in ("", str(folder)):
        problem = f"{SECRETS_DIR}: compose reads no folder but its own"
        if JOIN_PASSWORD not in Environment(in_containers):
            raise BadSetting(f"{problem}: unset it, and put any {JOIN_PASSWORD} in .env")
        findings.warnings.append(problem)
    if variables.get("CARDHALL_LISTEN"):
        findings.warnings.append("CARDHALL_LISTEN: compose ignores it; set CARDHALL_PORT")
    return findings


def main(*, record: bool) -> int:
    try:
        check_compose(os.environ).show()
    except BadSetting as error:
        print(error, file=sys.stderr)
        if record:
            REFUSAL.write_text(f"{error}\n")
        return 2
    if record:
        REFUSAL.unlink(missing_ok=True)
    return 0


if __name__ == "__main__":
    sys.exit(main(record=sys.argv[1:] == ["--record"]))
