/** All that waits for a player: matches, requests for a rematch, and open lobbies. */

import { type Match, MatchFilter, MatchService } from "@api/matches_pb";
import { client, untilSilent } from "../../api";
import { withRetries } from "../../api/retries";
import { lobbies } from "../lobby/lobbies";

const MOST_MATCHES = 200;

export async function loadUnfinished(signal: AbortSignal) {
  const [matches, rematches, mine] = await Promise.all([
    loadMatches(signal),
    firstOf((signal) => lobbies.watchRematches({}, { signal }), signal),
    lobbies.listMyLobbies({}, { signal }),
  ]);
  return { matches, rematches: rematches?.lobbies ?? [], lobbies: mine.lobbies };
}

/** Those where it is the player's turn come first. */
async function loadMatches(signal: AbortSignal): Promise<Match[]> {
  const request = { filter: MatchFilter.UNFINISHED, turns: true, pageSize: MOST_MATCHES };
  const { matches } = await client(MatchService).listMatches(request, { signal });
  const rank = (match: Match) => (match.turn?.yours ? 0 : 1);
  return matches.sort((one, other) => rank(one) - rank(other));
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
