// A deal's summary, from the events that closed it.

import { type Event, ZoneRole } from "@api/cards_pb";

export interface ShownCards {
  label: string;
  cards: readonly string[];
  standsFor: readonly string[];
  points: number;
}

export interface Score {
  seat: number;
  change: number;
  total?: number;
  /** The game's sentence, for a score with no cards to show. */
  text: string;
  shown: ShownCards[];
}

/** Each seat's score, the best first. */
export function scoresOf(events: readonly Event[], lowestWins: boolean): Score[] {
  const end = events.at(-1)?.end?.view;
  const scores = events
    .filter((event) => event.kind === "scored")
    .map(({ seat = 0, amount, cards, sets, text }): Score => {
      const area = end?.seats[seat];
      const unmatched = [...sets];
      const laid = (area?.zones ?? [])
        .filter((zone) => zone.role === ZoneRole.MELD)
        .map((zone) => {
          const index = unmatched.findIndex((set) => isSame(set.cards, zone.cards));
          return (index < 0 ? undefined : unmatched.splice(index, 1)[0]) ?? { ...zone, points: 0 };
        });
      const shown: ShownCards[] = [...laid, ...unmatched];
      if (!shown.length && cards.length) shown.push({ label: "", cards, standsFor: [], points: 0 });
      const total = area?.counters[0]?.value;
      return { seat, change: amount, total, text: shown.length ? "" : text, shown };
    });
  return scores.sort((a, b) => (lowestWins ? a.change - b.change : b.change - a.change));
}

function isSame(some: readonly string[], others: readonly string[]): boolean {
  return String(some.toSorted()) === String(others.toSorted());
}

/** A seat's number, or a pot's name. */
export type Account = number | string;

/** What each pair paid, once payments both ways are set against each other. */
export function netPayments(events: readonly Event[]) {
  const net: { payer: Account; payee: Account; amount: number }[] = [];
  for (const payment of events.flatMap((event) => event.payments)) {
    const [payer = "", payee = ""] = [payment.payer.value, payment.payee.value];
    const same = net.find((each) => each.payer === payer && each.payee === payee);
    const opposite = net.find((each) => each.payer === payee && each.payee === payer);
    if (same) same.amount += payment.amount;
    else if (opposite) opposite.amount -= payment.amount;
    else net.push({ payer, payee, amount: payment.amount });
  }
  return net
    .filter(({ amount }) => amount)
    .map((each) =>
      each.amount > 0 ? each : { payer: each.payee, payee: each.payer, amount: -each.amount },
    );
}
