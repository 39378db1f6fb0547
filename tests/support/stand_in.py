"""A gRPC server that answers as a test says, for what a real Cardhall would never do."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc


class _Handlers(grpc.GenericRpcHandler):
    def __init__(self, answers):
        self._answers = answers

    def service(self, details):
        answer = self._answers.get(details.method.rpartition("/")[2])

        def respond(requests, context):
            context.requests = requests
            response = answer(next(requests), context)
            for message in [response] if hasattr(response, "DESCRIPTOR") else response:
                yield message.SerializeToString()

        # On the wire, every shape of call is a stream each way.
        return answer and grpc.stream_stream_rpc_method_handler(respond)


@contextmanager
def stand_in(**answers):
    """Gives its address. An answer takes the first request's bytes, and the call's context.

    `context.requests` has the rest of a stream.
    """
    server = grpc.server(ThreadPoolExecutor(4), handlers=[_Handlers(answers)])
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    try:
        yield f"127.0.0.1:{port}"
    finally:
        server.stop(0).wait()


def header(context, name):
    return dict(context.invocation_metadata()).get(name)


def refuse(context, refusal):
    context.set_trailing_metadata(refusal.trailers())
    context.abort(refusal.code, refusal.message)


def as_remote(address):
    """The same loopback server, under a name that clients don't know for this machine's."""
    return address.replace("127.0.0.1", "0.0.0.0")
