"""A real PostgreSQL on loopback, which can be killed, paused and started again."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import uuid
from contextlib import suppress
from functools import cache
from pathlib import Path

from cardhall_local.child import Child
from tests.support.processes import Process, children_of

_ROOT = Path(__file__).parents[2]
# PostgreSQL refuses to run as root.
_OWNER = pwd.getpwnam("nobody") if os.geteuid() == 0 else None


@cache
def postgres_programs():
    """The folder that has them. scripts/install_program.sh looks in the same places."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join(map(str, [_ROOT / ".venv/postgres/bin", os.environ["PATH"], *debian]))
    if not (initdb := shutil.which("initdb", path=path)):
        raise RuntimeError("the tests need PostgreSQL: run `make postgres`")
    return Path(initdb).resolve().parent


class PostgresServer(Process):
    """`url` names an empty database. A durable one syncs each commit, as in production."""

    def __init__(self, name, folder, *, durable=False):
        super().__init__(name, folder)
        self.url = f"postgresql://cardhall@{self.address}/postgres"
        self.data = None
        self._durable = durable

    def new_database(self):
        """The URL of another empty database."""
        name = f"test_{uuid.uuid4().hex}"
        subprocess.run(
            [postgres_programs() / "psql", "-qX", self.url, "-c", f"CREATE DATABASE {name}"],
            check=True,
        )
        return f"{self.url.rpartition('/')[0]}/{name}"

    def healthy(self):
        return not subprocess.call([postgres_programs() / "pg_isready", "-q", "-d", self.url])

    def kill(self):
        """A crash: nothing more is written, and the next start recovers from the log."""
        if self.running:
            self.resume()
            os.kill(self.pid, signal.SIGQUIT)  # unlike SIGKILL, it frees the shared memory
            self._child.stop(10)
        super().kill()

    def pause(self):
        self._signal_all(signal.SIGSTOP)

    def resume(self):
        self._signal_all(signal.SIGCONT)

    def close(self):
        """Kill it, and delete its data."""
        self.kill()
        if self.data:
            shutil.rmtree(self.data)
            self.data = None

    def __exit__(self, *_):
        self.close()

    def _signal_all(self, number):
        """Each of its children has a process group of its own."""
        os.kill(self.pid, number)
        for child in children_of(self.pid):
            with suppress(ProcessLookupError):
                os.kill(child, number)

    def _spawn(self):
        if not self.data:
            self._make_data()
        options = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            "dynamic_shared_memory_type": "mmap",
            "fsync": "on" if self._durable else "off",
        }
        flags = [f"--{name}={value}" for name, value in options.items()]
        return Child(_command("postgres", "-D", self.data, *flags), log=self.log_file)

    def _make_data(self):
        self.data = Path(tempfile.mkdtemp(prefix="cardhall-postgres-"))
        if _OWNER:
            os.chown(self.data, _OWNER.pw_uid, _OWNER.pw_gid)
        flags = ("--username=cardhall", "--auth=trust", "--encoding=UTF8", "--no-locale")
        with self.log_file.open("ab") as log:
            command = _command("initdb", "--no-sync", *flags, self.data)
            subprocess.run(command, stdout=log, stderr=log, cwd=self.data, check=True)


def _command(program, *arguments):
    command = [*map(str, [postgres_programs() / program, *arguments])]
    if not _OWNER:
        return command
    ids = f"--reuid={_OWNER.pw_uid}", f"--regid={_OWNER.pw_gid}", "--clear-groups"
    return ["setpriv", *ids, *command]
