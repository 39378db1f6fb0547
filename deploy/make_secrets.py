#!/usr/bin/env python
"""Makes the secrets that are missing, in four volumes, so that each service sees only its own."""

import secrets
from pathlib import Path

SERVERS, REDIS, DATABASE, BROKER = (
    Path("/secrets", name) for name in ("servers", "redis", "database", "broker")
)


def write(path: Path, text: str) -> None:
    draft = path.with_name(".draft")
    draft.write_text(f"{text}\n")
    draft.chmod(0o644)  # Redis and PostgreSQL run as other users
    draft.replace(path)


def read_or_make_secret(path: Path) -> str:
    if not (path.exists() and path.read_text().strip()):
        # The prefix lets the settings check recognise an old secret that is still exported.
        write(path, f"generated-{secrets.token_hex()}")
    return path.read_text().strip()


def set_redis_password(folder: Path) -> str:
    """Give the Redis that is named like the folder a password, and return its URL."""
    password = read_or_make_secret(folder / "password")
    write(folder / "redis.conf", f"requirepass {password}")
    return f"redis://:{password}@{folder.name}:6379"


def main() -> None:
    read_or_make_secret(SERVERS / "CARDHALL_INTERNAL_SECRET")
    read_or_make_secret(SERVERS / "CARDHALL_ADMIN_SECRET")
    write(SERVERS / "CARDHALL_REDIS_URL", set_redis_password(REDIS))
    password = read_or_make_secret(DATABASE / "password")
    write(SERVERS / "CARDHALL_DATABASE_URL", f"postgresql://cardhall:{password}@database/cardhall")
    broker_url = set_redis_password(BROKER)
    write(SERVERS / "CARDHALL_BROKER_URL", broker_url)
    write(BROKER / "CARDHALL_BROKER_URL", broker_url)


if __name__ == "__main__":
    main()
