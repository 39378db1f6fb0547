"""The data folder, which the terminal client keeps its logins in too."""

import os
from pathlib import Path

from platformdirs import user_data_path


def usual_home() -> Path:
    return user_data_path("cardhall", appauthor=False)


def chosen_home() -> Path:
    moved = os.environ.get("CARDHALL_HOME")
    return Path(moved).expanduser() if moved else usual_home()
