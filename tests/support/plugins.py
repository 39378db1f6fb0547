"""Lets child processes find a package's entry points, with nothing installed.

Import the `with_sevens` fixture, and start the platform or a command with it as `env`.
"""

import os
import tomllib
from pathlib import Path

import pytest

SEVENS = Path(__file__).parents[2] / "examples" / "sevens"


def environment_with(project, scratch):
    """os.environ, with the project on PYTHONPATH beside a dist-info from its pyproject.toml."""
    declared = tomllib.loads((project / "pyproject.toml").read_text())["project"]
    name, version = declared["name"], declared["version"]
    info = scratch / f"{name.replace('-', '_')}-{version}.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
    (info / "entry_points.txt").write_text(
        "".join(
            f"[{group}]\n" + "".join(f"{key} = {target}\n" for key, target in entries.items())
            for group, entries in declared["entry-points"].items()
        )
    )
    paths = [str(scratch), str(project), os.environ.get("PYTHONPATH")]
    return os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}


@pytest.fixture(scope="session")
def with_sevens(tmp_path_factory):
    """An environment in which the example game, `sevens`, is installed."""
    return environment_with(SEVENS, tmp_path_factory.mktemp("sevens"))
