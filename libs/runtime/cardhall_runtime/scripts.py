"""Lua scripts."""

import hashlib
from collections.abc import Awaitable, Callable, Sequence
from importlib.resources import files
from typing import Any

from redis.exceptions import NoScriptError

from cardhall_runtime.batcher import Argument


class Script:
    """The file `lua/NAME.lua` of a package. In a cluster, all its keys must share one hash tag."""

    def __init__(self, package: str, name: str, rewrite: Callable[[str], str] = str) -> None:
        self.source = rewrite(_read(package, name))
        self.sha = hashlib.sha1(self.source.encode(), usedforsecurity=False).hexdigest()

    async def run(
        self, send: Callable[..., Awaitable[Any]], keys: Sequence[str], *args: Argument
    ) -> Any:
        try:
            return await send("EVALSHA", self.sha, len(keys), *keys, *args)
        except NoScriptError:
            return await send("EVAL", self.source, len(keys), *keys, *args)


class ShardScript(Script):
    """A script that is written for one shard's keys, made to take many shards' in one call."""

    def __init__(self, package: str, name: str) -> None:
        def repeated(source: str) -> str:
            flags, _, body = source.partition("\n")
            loop = _read("cardhall_runtime", "each_shard")
            return f"{flags}\nlocal function on_shard(KEYS) {body}end\n{loop}"

        super().__init__(package, name, repeated)


def _read(package: str, name: str) -> str:
    return files(package).joinpath("lua", f"{name}.lua").read_text(encoding="utf-8")
