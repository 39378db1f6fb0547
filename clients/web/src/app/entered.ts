import { stored } from "../storage";

/** The code of the tournament in which the player waits for a round, if any. */
export const enteredTournament = stored("tournament", "");
