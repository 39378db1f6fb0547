import { SeasonService } from "@api/seasons_pb";
import { TournamentService } from "@api/tournaments_pb";
import { Code, ConnectError } from "@connectrpc/connect";
import { client } from "../api";

export const tournaments = client(TournamentService);
export const seasons = client(SeasonService);

export function isNotFound(error: unknown): boolean {
  return error instanceof ConnectError && error.code === Code.NotFound;
}
