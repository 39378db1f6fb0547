/** All that waits for a player: matches, requests for a rematch, and a lobby left open. */

import type { Lobby } from "@api/lobbies_pb";
import { type Match, MatchFilter, MatchService } from "@api/matches_pb";
import { client, isTransient, reasonOf, untilSilent } from "../../api";
import { withRetries } from "../../api/retries";
import { lastLobby, lobbies } from "../lobby/lobbies";

const MOST_MATCHES = 200;

export async function loadUnfinished(signal: AbortSignal) {
  const [matches, rematches, lobby] = await Promise.all([
    loadMatches(signal),
    firstOf((signal) => lobbies.watchRematches({}, { signal }), signal),
    loadLobby(signal),
  ]);
  return { matches, rematches: rematches?.lobbies ?? [], lobby };
}

/** Those where it is the player's turn come first. */
async function loadMatches(signal: AbortSignal): Promise<Match[]> {
  const request = { filter: MatchFilter.UNFINISHED, turns: true, pageSize: MOST_MATCHES };
  const { matches } = await client(MatchService).listMatches(request, { signal });
  const rank = (match: Match) => (match.turn?.yours ? 0 : 1);
  return matches.sort((one, other) => rank(one) - rank(other));
}

async function loadLobby(signal: AbortSignal): Promise<Lobby | undefined> {
  const code = lastLobby.peek();
  if (!code) return;
  try {
    const message = await firstOf((signal) => lobbies.watchLobby({ code }, { signal }), signal);
    if (!message?.lobby?.reservation) return message?.lobby;
  } catch (error) {
    if (isTransient(error) || !reasonOf(error)) throw error;
  }
  lastLobby.value = ""; // it has started, closed or expired
}

/** The present, as the first message of a stream tells it. */
function firstOf<Message extends object>(
  open: (signal: AbortSignal) => AsyncIterable<Message>,
  stop: AbortSignal,
) {
  return withRetries(async () => {
    for await (const message of untilSilent(open, stop)) return message;
  }, stop);
}
