// The table between two updates, worked out from the events' movements and payments.

import {
  type Area,
  AreaSchema,
  type Event,
  type Movement,
  type View,
  ViewSchema,
  type Zone,
  ZoneRole,
} from "@api/cards_pb";
import { clone } from "@bufbuild/protobuf";

/** An `Update` is one, and so is a `DealEnd`. */
export interface Scene {
  view?: View;
  privateView?: Area;
}

/** The scene after an event. `goal` is the next true scene, which describes any new zone. */
export function sceneAfter(
  scene: Scene,
  event: Event,
  goal: Scene,
  totalsAreChips: boolean,
): Scene {
  const base = event.kind === "deal_started" ? cleared(scene, goal) : scene;
  if (!base.view) return scene;
  const view = clone(ViewSchema, base.view);
  const privateView = base.privateView && clone(AreaSchema, base.privateView);
  for (const movement of event.movements) {
    const source = zoneIn(view, movement.source);
    if (source) take(source, movement);
    const destination = zoneIn(view, movement.destination) ?? add(view, movement.destination, goal);
    if (destination) put(destination, movement);
    const hand = privateView?.zones[0];
    if (hand?.id === movement.source) take(hand, movement);
    if (hand?.id === movement.destination) hand.cards.push(...movement.cards);
  }
  for (const { payer, payee, amount } of totalsAreChips ? event.payments : []) {
    addToTotal(view, payer.value, -amount);
    addToTotal(view, payee.value, amount);
  }
  return { view, privateView };
}

function addToTotal(view: View, account: number | string | undefined, amount: number): void {
  const total = typeof account === "number" && view.seats[account]?.counters[0];
  if (total) total.value += amount;
}

function areasOf(view: View | undefined): Area[] {
  return view?.middle ? [view.middle, ...view.seats] : [];
}

function zoneIn(view: View, id: string): Zone | undefined {
  return areasOf(view)
    .flatMap((area) => area.zones)
    .find((zone) => zone.id === id);
}

function emptied(zone: Zone): Zone {
  return { ...zone, cards: [], standsFor: [], hidden: 0 };
}

/** The goal with no cards, and with the totals as they stood before the deal. */
function cleared(scene: Scene, { view, privateView }: Scene): Scene {
  const bare = (area: Area, counters = area.counters): Area => {
    const kept = area.zones.filter((zone) => zone.role !== ZoneRole.MELD);
    return { ...area, counters, status: "", zones: kept.map(emptied) };
  };
  const totalOf = (seat: number) => scene.view?.seats[seat]?.counters.slice(0, 1) ?? [];
  return {
    view: view && {
      ...view,
      middle: view.middle && bare(view.middle),
      seats: view.seats.map((area, seat) => bare(area, totalOf(seat))),
    },
    privateView: privateView && bare(privateView, []),
  };
}

function add(view: View, id: string, goal: Scene): Zone | undefined {
  for (const [index, area] of areasOf(goal.view).entries()) {
    const model = area.zones.find((zone) => zone.id === id);
    if (!model) continue;
    const zone = emptied(model);
    areasOf(view)[index]?.zones.push(zone);
    return zone;
  }
  return undefined;
}

function take(zone: Zone, { cards, hidden }: Movement): void {
  if (!cards.length && hidden === zone.cards.length + zone.hidden) zone.cards = [];
  let unseen = hidden;
  for (const card of cards) {
    const index = zone.cards.indexOf(card);
    if (index < 0) unseen += 1;
    else zone.cards.splice(index, 1);
  }
  zone.hidden = Math.max(0, zone.hidden - unseen);
}

function put(zone: Zone, { cards, hidden }: Movement): void {
  const count = zone.cards.length + zone.hidden + cards.length + hidden;
  if (zone.role !== ZoneRole.HAND && zone.role !== ZoneRole.STOCK) zone.cards.push(...cards);
  if (zone.role === ZoneRole.PILE) zone.cards = zone.cards.slice(-1);
  zone.hidden = count - zone.cards.length;
  zone.standsFor = [];
}
