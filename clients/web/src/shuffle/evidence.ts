/** What this browser was shown during a match. It is saved, so that it outlives a reload. */

import type { Event, View } from "@api/cards_pb";
import { type Occupant, type Table, TableStatus } from "@api/table_pb";
import { randomId } from "../api/ids";
import { savedFor } from "../live/saved";
import type { Change } from "../table/feed";

const NOTED = ["deal_started", "dealt", "reshuffled"];

export interface Evidence {
  /** The commitment and the settings are those that the table first showed. */
  commitment: string;
  game: string;
  rulesVersion: number;
  options: Record<string, string>;
  /** By seat: whether one of the server's bots had it at the first deal. */
  bots: boolean[];
  seenBeforeDeal: boolean;
  seat?: number;
  /** Chosen after the commitment was seen. */
  randomness?: string;
  /** The server answered that the seat was taken in time for the randomness to count. */
  seated?: boolean;
  /** By number. */
  deals: Record<number, SeenDeal>;
}

export interface SeenDeal {
  dealer: number;
  /** How many cards each of the other seats was dealt. Left out if the game doesn't report it. */
  sizes?: number[];
  hand?: string[];
  restocked?: boolean;
}

export const savedEvidence = (tableId: string) => savedFor<Evidence>(tableId, "shuffle");

function amend(tableId: string, changes: Partial<Evidence>) {
  const evidence = savedEvidence(tableId).read();
  if (evidence) savedEvidence(tableId).write({ ...evidence, ...changes });
}

/** Every tab and every retry sends the same, since only a seat's first randomness counts. */
export function chooseRandomness(tableId: string): string {
  const randomness = savedEvidence(tableId).read()?.randomness ?? randomId();
  amend(tableId, { randomness });
  return randomness;
}

export function noteSeated(tableId: string) {
  amend(tableId, { seated: true });
}

export function noteChange({ update, events }: Pick<Change, "update" | "events">) {
  const { table, seat, view } = update;
  if (!table) return;
  const saved = savedEvidence(table.id);
  const before = saved.read();
  const wasDealt = before && Object.keys(before.deals).length > 0;
  if (wasDealt && !events.some(({ kind }) => NOTED.includes(kind))) return;
  const evidence = before ? structuredClone(before) : firstSight(table, seat);
  evidence.seat ??= seat;
  if (!wasDealt) evidence.bots = table.occupants.map(wasBotAtDeal);
  noteDeals(evidence, events, view);
  saved.write(evidence);
}

/** A late-comer who sat down before the deal adds randomness, as any player does. */
function wasBotAtDeal({ botLevel, tookOverFrom, seated }: Occupant): boolean {
  return botLevel !== "" || (tookOverFrom !== "" && !seated);
}

function firstSight(table: Table, seat: number | undefined): Evidence {
  return {
    commitment: table.commitment,
    game: table.settings?.game ?? "",
    rulesVersion: table.rulesVersion,
    options: { ...table.settings?.options },
    bots: [],
    seenBeforeDeal: table.status === TableStatus.WAITING,
    seat,
    deals: {},
  };
}

/** After a reload the server tells a deal again. What it showed first stands. */
function noteDeals({ deals, seat }: Evidence, events: readonly Event[], view: View | undefined) {
  const next = events.find(({ kind }) => kind === "deal_started");
  let deal = deals[next ? next.amount - 1 : (view?.deal ?? 0)];
  for (const event of events) {
    if (event.kind === "deal_started") {
      deals[event.amount] ??= { dealer: event.seat ?? 0, sizes: handSizes(event, view) };
      deal = deals[event.amount];
    }
    if (deal && event.kind === "dealt" && event.seat === seat) deal.hand ??= event.cards;
    if (deal && event.kind === "reshuffled") deal.restocked = true;
  }
}

function handSizes({ movements }: Event, view: View | undefined): number[] | undefined {
  const sizes = view?.seats.map(({ zones }) => {
    const hand = zones.find((zone) => zone.name === "hand");
    const dealt = movements.filter(({ destination }) => destination === hand?.id);
    return dealt.reduce((sum, { cards, hidden }) => sum + cards.length + hidden, 0);
  });
  return sizes?.some(Boolean) ? sizes : undefined;
}
