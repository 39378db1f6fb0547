import { type Zone, ZoneRole } from "@api/cards_pb";
import { CardBack } from "../../cards/Card";
import { t } from "../messages";
import { Said } from "../Said";
import { useSession } from "../session";
import { Avatar, useConnection } from "./Avatar";
import { Counters } from "./Counters";
import { ZoneView } from "./ZoneView";
import "./Seat.css";

const MOST_BACKS = 4;

/** Another player's place: who they are, how they stand, and the cards before them. */
export function Seat({ seat }: { seat: number }) {
  const session = useSession();
  const area = session.scene.value.view?.seats[seat];
  const hand = area?.zones.find((zone) => zone.role === ZoneRole.HAND);
  const zones = area?.zones.filter((zone) => zone.cards.length) ?? [];
  const note = useSeatNote(seat);
  return (
    <div class={`seat ${session.asked.value.includes(seat) ? "asked" : ""}`}>
      <button type="button" class="seat-plate" onClick={() => (session.sheet.value = "players")}>
        <span class="seat-name">
          <bdi>{session.names.value[seat]}</bdi>
        </span>
        <span class="seat-picture" data-seat={seat}>
          <Avatar seat={seat} atTable />
          {hand && !hand.cards.length && <HiddenHand zone={hand} />}
        </span>
        <span class="seat-counters">
          <Counters counters={area?.counters ?? []} />
        </span>
        {note && <span class="seat-status seat-note">{note}</span>}
        {area?.status && (
          <span class="seat-status">
            <Said text={area.status} />
          </span>
        )}
      </button>
      {zones.length > 0 && (
        <div class="zones">
          {zones.map((zone) => (
            <ZoneView key={zone.id} zone={zone} owner={seat} />
          ))}
        </div>
      )}
    </div>
  );
}

/** Why a seat's player isn't playing it, if they aren't. */
export function useSeatNote(seat: number): string {
  const session = useSession();
  const occupant = session.occupants.value[seat];
  const connection = useConnection(seat);
  if (session.update.value?.result) return "";
  if (occupant?.away) return t.away;
  if (!occupant?.seated && !session.update.value?.view) return t.notSeated;
  return connection === "offline" ? t.offline : "";
}

function HiddenHand({ zone }: { zone: Zone }) {
  return (
    <span class="hidden-hand" data-zone={zone.id} role="img" aria-label={t.cards(zone.hidden)}>
      {Array.from({ length: Math.min(zone.hidden, MOST_BACKS) }, (_, index) => (
        <CardBack key={index} />
      ))}
      {zone.hidden > 0 && <b>{zone.hidden}</b>}
    </span>
  );
}
