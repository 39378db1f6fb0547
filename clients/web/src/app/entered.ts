import { signal } from "@preact/signals";
import { stored } from "../storage";

/** The code of the tournament in which the player waits for a round, if any. */
export const enteredTournament = stored("tournament", "");

/** The table that this tab shows, until its match ends. No round can start before then. */
export const tableInPlay = signal("");
