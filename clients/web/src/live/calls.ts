import { TableService } from "@api/play_pb";
import { ConnectError } from "@connectrpc/connect";
import { client, isTransient, reasonOf } from "../api";

export const tables = client(TableService);

/**
 * Only the server's own refusal is final at a table. Any other failure, such as a message that was
 * cut short or a hotel's login page, is the network's.
 */
export function isWorthRetrying(error: unknown): boolean {
  if (!(error instanceof ConnectError)) return false;
  return isTransient(error) || ["", "TOO_MANY_STREAMS"].includes(reasonOf(error));
}
