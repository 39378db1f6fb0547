import { type Zone, ZoneRole } from "@api/cards_pb";
import { useComputed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../messages";
import { Tray } from "../move/Tray";
import { capitalised, Said } from "../Said";
import { useSession } from "../session";
import { useSize } from "../useSize";
import { Counters } from "./Counters";
import { fitCards } from "./fit";
import { Seat } from "./Seat";
import { ZoneView } from "./ZoneView";
import "./Felt.css";

/** The other seats, clockwise from the viewer's left, around the cards on the table. */
export function Felt() {
  const session = useSession();
  const felt = useRef<HTMLElement>(null);
  const { width } = useSize(felt);
  useLayoutEffect(() => {
    if (felt.current) fitCards(felt.current);
  });

  const { view, privateView } = session.scene.value;
  const count = session.occupants.value.length;
  const viewer = session.update.value?.seat;
  const near = viewer ?? 0;
  const others = Array.from({ length: count - 1 }, (_, index) => (near + 1 + index) % count);
  const [left, right] = others.length >= 3 ? [others.shift(), others.pop()] : [];

  const middle = view?.middle;
  const melds = middle?.zones.filter((zone) => zone.role === ZoneRole.MELD) ?? [];
  const piles = middle?.zones.filter((zone) => !melds.includes(zone)) ?? [];
  const isSpread = (zone: Zone) => zone.role !== ZoneRole.HAND && zone.role !== ZoneRole.MARK;
  const own = view?.seats[near]?.zones.filter(isSpread) ?? [];
  const marks =
    privateView?.zones.filter((z) => z.role === ZoneRole.MARK && z.name !== "new") ?? [];
  const turn = session.turn.value;
  const isGrouping = useComputed(
    () => session.turn.value?.draft.isGrouping && !session.turn.value.sent.value,
  ).value;

  return (
    <section
      ref={felt}
      class={`felt ${count > 5 ? "crowded" : ""}`}
      aria-label={t.table}
      data-drop="felt"
      data-wide={(width >= 820 && count <= 5) || undefined}
    >
      <div class="felt-left">{left !== undefined && <Seat seat={left} />}</div>
      <div class="felt-top">
        {others.map((seat) => (
          <Seat key={seat} seat={seat} />
        ))}
      </div>
      <div class="felt-right">{right !== undefined && <Seat seat={right} />}</div>
      <div class="felt-centre">
        {piles.map((zone) => (
          <ZoneView key={zone.id} zone={zone} />
        ))}
      </div>
      <p class="felt-status">
        {middle?.status && (
          <strong>
            <Said text={capitalised(middle.status)} />{" "}
          </strong>
        )}
        <Counters counters={middle?.counters ?? []} />
      </p>
      <div class="felt-near">
        {turn && isGrouping ? <Tray turn={turn} /> : <Zones zones={melds} />}
        {viewer === undefined ? (
          count > 0 && <Seat seat={near} />
        ) : (
          <Zones zones={[...own, ...marks]} owner={near} />
        )}
      </div>
    </section>
  );
}

function Zones({ zones, owner }: { zones: readonly Zone[]; owner?: number }) {
  if (!zones.length) return null;
  return (
    <div class="zones">
      {zones.map((zone) => (
        <ZoneView key={zone.id} zone={zone} owner={owner} />
      ))}
    </div>
  );
}
