import { Code, ConnectError } from "@connectrpc/connect";
import { t } from "./messages";

const NETWORK_CODES = [Code.DeadlineExceeded, Code.Canceled, Code.Internal, Code.Unknown];

/** A call needed a password, and the player chose not to give it. */
export class LoginDeclined extends Error {}

/** The server's stable reason, such as "STALE_PROMPT". Empty for a failure of the network. */
export function reasonOf(error: unknown): string {
  return error instanceof ConnectError ? (error.metadata.get("cardhall-reason") ?? "") : "";
}

/** How long the server asks us to wait before trying again; 0 if it doesn't say. */
export function retryAfterMs(error: unknown): number {
  return error instanceof ConnectError ? Number(error.metadata.get("cardhall-retry-after-ms")) : 0;
}

/** Whether the same request, sent again, may succeed. */
export function isTransient(error: unknown): boolean {
  if (!(error instanceof ConnectError)) return false;
  const reason = reasonOf(error);
  if (error.code === Code.Unavailable || reason === "RATE_LIMITED") return true;
  return !reason && NETWORK_CODES.includes(error.code);
}

/** A sentence for the player, in their language. */
export function explain(error: unknown): string {
  if (error instanceof ConnectError && reasonOf(error)) {
    return error.rawMessage.charAt(0).toUpperCase() + error.rawMessage.slice(1);
  }
  if (error instanceof LoginDeclined) return t.loginNeeded;
  return isTransient(error) ? t.unreachable : t.unexpected;
}
