"""A TCP relay on loopback that can be made to misbehave, or to speak TLS."""

import asyncio
import ssl
import subprocess
import threading


def make_certificate(folder, name="localhost"):
    """A certificate that is its own authority, and a server's TLS context for it."""
    folder.mkdir(exist_ok=True)
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    command = "openssl req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
    names = ["-subj", f"/CN={name}", "-addext", f"subjectAltName=DNS:{name}"]
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *names, *files], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    context.set_alpn_protocols(["h2"])
    return certificate, context


class Relay:
    def __init__(self, upstream, tls=None):
        self.refusing = False  # new connections are closed at once
        self.losing_replies = False  # requests arrive, but nothing comes back
        self._upstream, self._tls = upstream.rsplit(":", 1), tls
        self._writers = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._relay, "127.0.0.1", 0, ssl=self._tls))
        self.port = self._server.sockets[0].getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        return self

    def __exit__(self, *_):
        self._run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def cut(self):
        """Drop every connection. New ones get their replies."""
        self._run(self._cut())

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _cut(self):
        while self._writers:
            self._writers.pop().transport.abort()
        self.losing_replies = False

    async def _close(self):
        self._server.close()
        self.refusing = True
        await self._cut()
        if others := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(others, timeout=5)

    async def _relay(self, from_client, to_client):
        if self.refusing:
            to_client.close()
            return
        self._writers.add(to_client)
        try:
            from_server, to_server = await asyncio.open_connection(*self._upstream)
        except OSError:
            to_client.close()
            return
        self._writers.add(to_server)
        await asyncio.gather(
            self._copy(from_client, to_server, lambda: False),
            self._copy(from_server, to_client, lambda: self.losing_replies),
            return_exceptions=True,
        )

    async def _copy(self, reader, writer, losing):
        try:
            while data := await reader.read(1 << 16):
                if not losing():
                    writer.write(data)
        finally:
            writer.close()
