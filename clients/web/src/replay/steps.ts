import type { Step } from "@api/play_pb";
import { tables } from "../live/calls";
import { EXTRAS } from "../table/model";

const PAGE_SIZE = 200;

/** "open" for all hands, "spectator", or a seat's number. It is part of the page's address. */
export type Viewpoint = string;

export function viewpointOf(asked: string | undefined, seats: number): Viewpoint {
  const known = ["spectator", ...Array.from({ length: seats }, (_, seat) => String(seat))];
  return known.find((each) => each === asked) ?? "open";
}

/** With all hands open, a player still sits in their own seat. */
export async function listSteps(
  tableId: string,
  viewpoint: Viewpoint,
  ownSeat: number | undefined,
  signal: AbortSignal,
): Promise<Step[]> {
  const openHands = viewpoint === "open";
  const seat = openHands ? ownSeat : viewpoint === "spectator" ? undefined : Number(viewpoint);
  const extras = { ...EXTRAS, you: seat === ownSeat };
  const request = { tableId, seat, openHands, extras, pageSize: PAGE_SIZE };
  const steps: Step[] = [];
  let pageToken = "";
  do {
    const page = await tables.listSteps({ ...request, pageToken }, { signal });
    steps.push(...page.steps);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return steps;
}
