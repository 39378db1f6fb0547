import type { Transport } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { language } from "../i18n";
import { randomId } from "./ids";
import { withRetries } from "./retries";

const CALL_TIMEOUT_MS = 10_000;

const connect = createConnectTransport({ baseUrl: "/", useBinaryFormat: true });

export function withHeader(headers: HeadersInit | undefined, name: string, value: string): Headers {
  const result = new Headers(headers);
  result.set(name, value);
  return result;
}

/** Calls with no token. A unary call gets a request id if it needs one, a deadline and retries. */
export const anonymous: Transport = {
  unary(method, stop, timeoutMs, given, input) {
    const needsId = "requestId" in method.input.field && !Reflect.get(input, "requestId");
    const request = needsId ? { ...input, requestId: randomId() } : input;
    const headers = withHeader(given, "accept-language", language.peek());
    const tableId = Reflect.get(input, "tableId");
    if (typeof tableId === "string" && /^[\w-]+$/.test(tableId)) {
      headers.set("cardhall-table", tableId);
    }
    const attempt = () =>
      connect.unary(method, stop, timeoutMs ?? CALL_TIMEOUT_MS, headers, request);
    return withRetries(attempt, stop);
  },

  stream(method, stop, timeoutMs, given, input) {
    const headers = withHeader(given, "accept-language", language.peek());
    return connect.stream(method, stop, timeoutMs, headers, input);
  },
};
