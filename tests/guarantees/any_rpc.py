"""Calls any RPC, from its descriptor. The list comes from the protos, so none can be missed."""

import importlib
import pkgutil

import grpc
from google.protobuf.message_factory import GetMessageClass

import cardhall.v1
from tests.support.waiting import PATIENCE

RPCS = {
    method.name: method
    for module in pkgutil.iter_modules(cardhall.v1.__path__)
    if module.name.endswith("_pb2")
    for service in importlib.import_module(
        f"cardhall.v1.{module.name}"
    ).DESCRIPTOR.services_by_name.values()
    for method in service.methods
}


def request_for(name):
    return GetMessageClass(RPCS[name].input_type)()


def call(channel, name, token, *requests):
    """Send serialised requests. Gives the first response or, on a Play stream, the last reply."""
    rpc = RPCS[name]
    path = f"/{rpc.containing_service.full_name}/{name}"
    options = {
        "metadata": [("authorization", f"Bearer {token}")] * bool(token),
        "timeout": PATIENCE,
    }
    read = GetMessageClass(rpc.output_type).FromString
    if not rpc.server_streaming:
        return channel.unary_unary(path, None, read)(*requests, **options)
    if rpc.client_streaming:
        responses = channel.stream_stream(path, None, read)(iter(requests), **options)
    else:
        responses = channel.unary_stream(path, None, read)(*requests, **options)
    try:
        answers = (each for each in responses if not (name == "Play" and each.HasField("ending")))
        return next(each for each in answers if len(requests) == 1 or each.HasField("reply"))
    finally:
        responses.cancel()


def outcome(channel, name, token, *requests):
    """ "OK" or the reason for a refusal; a failure with no reason gives its bare status code.

    Whatever was sent, a refusal's sentence must be short and safe to show.
    """
    try:
        call(channel, name, token, *requests)
    except grpc.RpcError as error:
        assert error.details().isprintable() and len(error.details()) < 400, error.details()
        return dict(error.trailing_metadata() or ()).get("cardhall-reason", error.code())
    return "OK"
