"""The detached supervisor that a client starts. It ends when the last client has left."""

import sys
from pathlib import Path

from cardhall_local.errors import PlatformError, using_folder
from cardhall_local.locks import Lock, is_taken
from cardhall_local.paths import PlatformPaths
from cardhall_local.supervisor import supervise

EXPLAINED = 3  # the exit status when the log's last line is a message for the user


def run(home: Path, redis: Path, running: Lock) -> None:
    with using_folder(home):
        paths = PlatformPaths(home)
        # Taking the users' lock succeeds only when no client is left. It is then held until
        # everything has stopped, so a new client waits and starts a new supervisor.
        with Lock.on(paths.users_lock) as users:
            supervise(
                paths,
                redis,
                running,
                wanted=lambda: not (is_taken(paths.serve_lock) or users.try_to_take()),
            )


if __name__ == "__main__":
    try:
        run(Path(sys.argv[1]), Path(sys.argv[2]), Lock(int(sys.argv[3])))
    except PlatformError as error:
        print(error, file=sys.stderr)
        sys.exit(EXPLAINED)
