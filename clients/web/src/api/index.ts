export { client } from "./client";
export { follow, untilSilent } from "./follow";
export { getGame, listGames } from "./games";
export { randomId } from "./ids";
export { me } from "./login";
export { explain, isTransient, reasonOf, retryAfterMs } from "./refusals";
export { backoffMs, sleep } from "./retries";
