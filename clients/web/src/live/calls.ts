import { TableService } from "@api/play_pb";
import { ConnectError } from "@connectrpc/connect";
import { client, explain, isTransient, reasonOf } from "../api";

export const tables = client(TableService);

/**
 * Only the server's own refusal is final at a table. Any other failure, such as a message that was
 * cut short or a hotel's login page, is the network's.
 */
export function isWorthRetrying(error: unknown): boolean {
  if (!(error instanceof ConnectError)) return false;
  return isTransient(error) || ["", "TOO_MANY_STREAMS"].includes(reasonOf(error));
}

/** The table shows an error's message as it is. */
export async function explained<T>(call: Promise<T>): Promise<T> {
  try {
    return await call;
  } catch (error) {
    if (error instanceof ConnectError) error.message = explain(error);
    throw error;
  }
}
