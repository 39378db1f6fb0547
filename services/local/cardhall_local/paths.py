"""Where the local platform keeps things."""

import hashlib
import os
import secrets
import socket
import stat
import tempfile
from pathlib import Path

from cardhall_local.errors import PlatformError, require_room
from cardhall_local.home import absolute_path
from cardhall_local.locks import Lock

_PRIVATE = 0o700


class PlatformPaths:
    """Makes the platform's folder and its secrets, if they aren't there yet."""

    def __init__(self, home: Path) -> None:
        self.home = absolute_path(home)
        self._root = self.home / "platform"
        self.redis_data = self._root / "redis"
        self.database = self._root / "archive.sqlite"
        self.logs = self._root / "logs"
        for folder in (self.home, self._root, self.redis_data, self.logs):
            folder.mkdir(_PRIVATE, parents=True, exist_ok=True)

        self.users_lock = self._root / "users.lock"  # shared by the clients
        self.running_lock = self._root / "running.lock"  # held by the supervisor and its children
        self.serve_lock = self._root / "serve.lock"  # held by `cardhall serve`

        self.internal_secret = self._secret("internal-secret")
        self.admin_secret = self._secret("admin-secret")
        self.admin_secret_in_use = self._root / "admin-secret-in-use"  # a setting may override it

        self.sockets = self._socket_folder()
        self.server_socket = self.sockets / "hall.sock"
        self.redis_socket = self.sockets / "redis.sock"
        self.broker_socket = self.sockets / "broker.sock"
        self.address = f"unix:{self.server_socket}"

    def make_socket_folder(self) -> None:
        try:
            self.sockets.mkdir(_PRIVATE, exist_ok=True)
        except OSError as error:
            message = f"can't make {self.sockets} for the local platform's sockets"
            raise PlatformError(f"{message}: {error.strerror}") from None
        if not self._sockets_are_private():
            raise PlatformError(f"{self.sockets} is not private to you: remove it, and try again")

    def require_room(self) -> None:
        require_room(self.logs, self.redis_data, self.sockets.parent)

    def accepts_connections(self) -> bool:
        """Whether the platform is up and ready."""
        try:
            with socket.socket(socket.AF_UNIX) as probe:
                probe.settimeout(1)
                return self._sockets_are_private() and not probe.connect_ex(str(self.server_socket))
        except FileNotFoundError:
            return False

    def _sockets_are_private(self) -> bool:
        folder = self.sockets.lstat()
        open_to_others = folder.st_mode & (stat.S_IRWXG | stat.S_IRWXO)
        return stat.S_ISDIR(folder.st_mode) and folder.st_uid == os.geteuid() and not open_to_others

    def _secret(self, name: str) -> str:
        path = self._root / name
        with Lock.on(path) as lock:
            lock.take()
            if not path.read_text(errors="replace").strip():
                path.write_text(secrets.token_hex() + "\n")
            return path.read_text(errors="replace").strip()

    def _socket_folder(self) -> Path:
        """A socket's path has room for about 100 bytes, so it can't be in the data folder.

        Every terminal must find the same one, whatever its TMPDIR or its path to the data.
        """
        root = self._root.stat()
        identity = f"{self.internal_secret}:{root.st_dev}:{root.st_ino}"
        parent = "/tmp" if os.access("/tmp", os.W_OK) else tempfile.gettempdir()
        return Path(parent, f"cardhall-{hashlib.sha256(identity.encode()).hexdigest()[:16]}")
