// What the table remembers on this device.

import { stored } from "../storage";

/** Answer a prompt whose only choice declines. */
export const passesWhenForced = stored("pass-when-forced", true);
/** Players' ids. */
export const muted = stored<string[]>("muted", []);
/** Games' ids. */
export const guidesSeen = stored<string[]>("guides-seen", []);
