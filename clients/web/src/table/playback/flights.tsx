// Cards and chips in flight. They are copies, drawn over the table between two of its elements.

import type { Event, Movement, Payment } from "@api/cards_pb";
import { type ComponentChild, render } from "preact";
import { Card, CardBack } from "../../cards/Card";
import { Chip } from "../felt/Chip";
import "./flights.css";

const FLIGHT_MS = 360;
const MOST_BACKS = 6;
const WIDTH = 60;

interface Spot {
  x: number;
  y: number;
  width: number;
}

/** Measures where an event's cards lie now. Call the result once the table has been redrawn. */
export function prepareFlights(root: HTMLElement, event: Event): () => void {
  const launches = [
    ...event.movements.map((movement) => prepareCards(root, movement)),
    ...event.payments.map((payment) => prepareChips(root, payment)),
  ];
  return () => {
    for (const launch of launches) launch();
  };
}

function prepareCards(root: HTMLElement, { source, destination, cards, hidden }: Movement) {
  if (source === destination || (destination === "aside" && !cards.length)) return () => {};
  const faces = [...cards, ...Array<string>(Math.min(hidden, MOST_BACKS)).fill("")];
  const starts = find(root, source, faces).map(({ spot }) => spot);
  const gap = Math.min(70, 400 / faces.length);
  return () => {
    const ends = find(root, destination, faces);
    for (const [index, face] of faces.entries()) {
      const [start, end] = [starts[index], ends[index]];
      if (!start || !end) continue;
      const drawing = face ? <Card card={face} /> : <CardBack />;
      if (destination === "aside") {
        fly(root, drawing, start, { ...start, y: start.y - 12, width: start.width * 0.8 }, 0, true);
        continue;
      }
      const delay = index * gap;
      fly(root, drawing, start, end.spot, delay, !end.card);
      end.card?.animate({ opacity: [0, 0] }, FLIGHT_MS + delay);
    }
  };
}

function prepareChips(root: HTMLElement, { payer, payee, amount }: Payment) {
  const spotFor = (account: number | string | undefined): Spot => {
    const name = typeof account === "number" ? "seat" : "pot";
    const element = root.querySelector(`[data-${name}="${CSS.escape(String(account))}"]`);
    return { ...spotOf(element ?? middleOf(root)), width: 24 };
  };
  const start = spotFor(payer.value);
  return () => {
    const end = spotFor(payee.value);
    const count = Math.min(6, Math.ceil(Math.sqrt(amount)));
    for (let chip = 0; chip < count; chip++) fly(root, <Chip />, start, end, chip * 55, false);
  };
}

/** For each face, its own card in a zone if that shows, or else the zone, or else the middle. */
function find(root: HTMLElement, zoneId: string, faces: readonly string[]) {
  const zone = root.querySelector(`[data-zone="${CSS.escape(zoneId)}"]`);
  const shown = [...(zone?.querySelectorAll<HTMLElement>(".playing-card") ?? [])];
  const anywhere = shown.at(-1) ?? zone ?? middleOf(root);
  return faces.map((face) => {
    const index = shown.findLastIndex((each) => each.dataset.card === face);
    const card = index < 0 ? undefined : shown.splice(index, 1)[0];
    return { card, spot: spotOf(card ?? anywhere) };
  });
}

function middleOf(root: HTMLElement): Element {
  return root.querySelector(".felt-centre") ?? root;
}

function spotOf(element: Element): Spot {
  const box = element.getBoundingClientRect();
  const width = element.matches(".playing-card") ? box.height / 1.4 : 44;
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, width };
}

function fly(
  root: HTMLElement,
  drawing: ComponentChild,
  start: Spot,
  end: Spot,
  delay: number,
  fades: boolean,
) {
  const element = document.createElement("div");
  element.className = "flight";
  render(drawing, element);
  root.querySelector(".flights")?.append(element);
  const at = ({ x, y, width }: Spot) => `translate(${x}px, ${y}px) scale(${width / WIDTH})`;
  const frames = [
    { transform: at(start), opacity: 1 },
    { opacity: 1, offset: 0.8 },
    { transform: at(end), opacity: fades ? 0 : 1 },
  ];
  const easing = "cubic-bezier(0.3, 0.1, 0.2, 1)";
  const flight = element.animate(frames, { duration: FLIGHT_MS, delay, easing, fill: "both" });
  flight.onfinish = () => {
    render(null, element);
    element.remove();
  };
}
