"""The detached supervisor that a client starts. It ends when the last client has left."""

import sys
from pathlib import Path

from cardhall_local.errors import PlatformError, using_folder
from cardhall_local.layout import Layout
from cardhall_local.locks import Lock, is_taken
from cardhall_local.supervisor import supervise

EXPLAINED = 3  # the exit status when the log's last line is a message for the user


def run(home: Path, redis: Path, running: Lock) -> None:
    with using_folder(home):
        layout = Layout(home)
        # Once this has the users' lock it keeps it, so a newcomer waits for the stop to finish.
        with Lock.on(layout.users_lock) as users:
            supervise(
                layout,
                redis,
                running,
                wanted=lambda: not (is_taken(layout.serve_lock) or users.try_to_take()),
            )


if __name__ == "__main__":
    try:
        run(Path(sys.argv[1]), Path(sys.argv[2]), Lock(int(sys.argv[3])))
    except PlatformError as error:
        print(error, file=sys.stderr)
        sys.exit(EXPLAINED)
