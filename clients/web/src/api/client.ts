import type { DescService } from "@bufbuild/protobuf";
import { type Client, Code, ConnectError, createClient, type Transport } from "@connectrpc/connect";
import { token, tokenRefused } from "./login";
import { reasonOf } from "./refusals";
import { anonymous, withHeader } from "./transport";

const bearing = (headers: HeadersInit | undefined, token: string) =>
  withHeader(headers, "authorization", `Bearer ${token}`);

/** A refused token ends a stream as an outage does, so that its reader opens another. */
async function* renewingToken<T>(messages: AsyncIterable<T>, used: string): AsyncIterable<T> {
  try {
    yield* messages;
  } catch (error) {
    if (reasonOf(error) !== "BAD_TOKEN") throw error;
    await tokenRefused(used);
    throw new ConnectError("the login has ended", Code.Unavailable);
  }
}

const authenticated: Transport = {
  async unary(method, stop, timeoutMs, headers, input) {
    const send = (token: string) =>
      anonymous.unary(method, stop, timeoutMs, bearing(headers, token), input);
    const used = await token();
    try {
      return await send(used);
    } catch (error) {
      if (reasonOf(error) !== "BAD_TOKEN") throw error;
      await tokenRefused(used);
      return send(await token());
    }
  },

  async stream(method, stop, timeoutMs, headers, input) {
    const used = await token();
    const response = await anonymous.stream(method, stop, timeoutMs, bearing(headers, used), input);
    return { ...response, message: renewingToken(response.message, used) };
  },
};

/**
 * A service, called as the player and in their language. A unary call is retried for a minute, or
 * until its signal is aborted, under one request id, which is filled in if it is left out.
 * A stream is opened once: see `follow`.
 */
export function client<Service extends DescService>(service: Service): Client<Service> {
  return createClient(service, authenticated);
}
