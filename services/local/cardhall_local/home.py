"""The data folder, which the terminal client keeps its logins in too."""

import os
from pathlib import Path

from platformdirs import user_data_path


def default_home() -> Path:
    return user_data_path("cardhall", appauthor=False)


def chosen_home() -> Path:
    moved = os.environ.get("CARDHALL_HOME")
    return absolute_path(Path(moved)) if moved else default_home()


def absolute_path(home: Path) -> Path:
    return Path(os.path.expanduser(home)).absolute()  # noqa: PTH111 (Path's own can raise)
