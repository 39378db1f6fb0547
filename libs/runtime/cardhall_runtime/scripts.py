"""Lua scripts."""

import hashlib
from importlib.resources import files


class Script:
    """The file `lua/NAME.lua` of a package. All of a script's keys share one hash tag."""

    def __init__(self, package: str, name: str) -> None:
        self.source = files(package).joinpath("lua", f"{name}.lua").read_text(encoding="utf-8")
        self.sha = hashlib.sha1(self.source.encode(), usedforsecurity=False).hexdigest()
