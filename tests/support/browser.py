"""Calls the API as a browser does: Connect over HTTP/1.1, here with JSON."""

import json
import struct
import uuid
from contextlib import contextmanager

import httpx

from tests.support.waiting import PATIENCE, wait_until


def framed(message):
    return struct.pack(">BI", 0, len(message)) + message


def frames(chunks):
    """Pairs of flags and a message, in Connect's or gRPC-Web's framing."""
    data = b""
    for chunk in chunks:
        data += chunk
        while len(data) >= 5 and len(data) >= (end := 5 + int.from_bytes(data[1:5])):
            yield data[0], data[5:end]
            data = data[end:]


class Browser(httpx.Client):
    def __init__(self, url, **how):
        super().__init__(base_url=url, trust_env=False, timeout=PATIENCE, **how)

    def attempt(self, method, headers=None, **fields):
        request = {"requestId": uuid.uuid4().hex, **fields}
        return self.post(f"/cardhall.v1.{method}", json=request, headers=headers)

    def call(self, method, **fields):
        """Retries while the server is unavailable, as any client must."""
        fields = {"requestId": uuid.uuid4().hex, **fields}

        def answered():
            response = self.attempt(method, **fields)
            return response.status_code != 503 and response

        response = wait_until(answered, f"an answer to {method}")
        assert response.status_code == 200, response.text
        return response.json()

    def log_in(self):
        self.token = self.call("PlayerService/CreateGuest")["token"]
        self.headers["authorization"] = f"Bearer {self.token}"

    def sit_down(self):
        """Logs in as a new guest, and gives the id of a table against bots."""
        self.log_in()
        settings = {"game": "big-two", "botPauseMs": 0}
        place = self.call("MatchService/PlayBots", botLevel="easy", settings=settings)[
            "reservation"
        ]
        table_id = place["tableId"]
        self.call(
            "TableService/TakeSeat",
            tableId=table_id,
            commitment=place["commitment"],
            randomness="0",
        )
        return table_id

    @contextmanager
    def watch(self, table_id):
        """Gives the stream's messages. The last says how it ended."""
        body = framed(json.dumps({"tableId": table_id, "suggestion": True}).encode())
        headers = {"content-type": "application/connect+json", "cardhall-table": table_id}
        path = "/cardhall.v1.TableService/Watch"
        with self.stream("POST", path, content=body, headers=headers) as response:
            chunks = response.iter_bytes()  # dropping it would close the connection
            yield (json.loads(message) for _, message in frames(chunks))

    def finish_match(self, table_id=None):
        """Gives the result."""
        table_id = table_id or self.sit_down()
        answered = None
        with self.watch(table_id) as messages:
            for message in messages:
                assert "error" not in message
                update = message.get("update", {})
                if "result" in update:
                    return update["result"]
                if (prompt := update.get("prompt")) and prompt["id"] != answered:
                    answered, move = prompt["id"], prompt["suggestion"]
                    self.call(
                        "TableService/SubmitMove", tableId=table_id, promptId=answered, move=move
                    )
        raise AssertionError("the stream ended before the match did")
