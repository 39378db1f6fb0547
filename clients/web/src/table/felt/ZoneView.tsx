import { type Zone, ZoneRole } from "@api/cards_pb";
import type { ComponentChildren } from "preact";
import { CardBack, CardRow } from "../../cards/Card";
import { spoken } from "../../cards/card";
import { t } from "../messages";
import { Said } from "../Said";
import { useSession } from "../session";
import "./ZoneView.css";

/** Tapping a stock or a pile is a short way to these verbs, in any game that has them. */
const VERB_BY_ROLE: Partial<Record<ZoneRole, string>> = {
  [ZoneRole.STOCK]: "draw",
  [ZoneRole.PILE]: "take",
};

/** Cards on the table, with their label. `owner` is the seat before which they lie. */
export function ZoneView({ zone, owner }: { zone: Zone; owner?: number }) {
  const session = useSession();
  const event = session.playback.step.value?.event;
  const isNamed =
    owner !== undefined &&
    event?.seat === owner &&
    event.payments.length > 0 &&
    zone.cards.every((card) => event.cards.includes(card));
  const look = `zone zone-${ZoneRole[zone.role]?.toLowerCase()} ${isNamed ? "glowing" : ""}`;
  const cards = (
    <span class="zone-cards" data-zone={zone.id}>
      {zone.cards.length > 0 && <CardRow cards={zone.cards} standsFor={zone.standsFor} />}
      {!zone.cards.length && (zone.hidden ? <CardBack /> : <span class="empty-place" />)}
    </span>
  );
  if (zone.target) return <Target zone={zone}>{cards}</Target>;

  const content = (
    <>
      {cards}
      <span class="zone-label">
        <Said text={zone.label} />
        {zone.role === ZoneRole.STOCK && <b> {zone.hidden}</b>}
        {zone.role === ZoneRole.TRICK && zone.seat !== undefined && (
          <bdi>
            {" "}
            · {zone.seat === session.update.value?.seat ? t.you : session.names.value[zone.seat]}
          </bdi>
        )}
      </span>
    </>
  );
  const turn = session.turn.value;
  const verb = VERB_BY_ROLE[zone.role];
  const offer = verb && turn?.offers.value.find((each) => each.choice.verb === verb);
  if (!turn || !offer || turn.sent.value) return <div class={look}>{content}</div>;
  return (
    <button type="button" class={`${look} glowing`} onClick={() => turn.press(offer)}>
      {content}
    </button>
  );
}

/** A zone that a move can name. It glows when it would take the picked cards. */
function Target({ zone, children }: { zone: Zone; children: ComponentChildren }) {
  const session = useSession();
  const turn = session.turn.value;
  const offer = turn?.offers.value.find(({ choice }) => choice.targets.includes(zone.target));
  const name = spoken(t.numbered(zone.target, zone.label));
  const content = (
    <>
      <span class={`target-number colour-${(zone.seat ?? 7) % 8}`} role="img" aria-label={name}>
        {zone.target}
      </span>
      {children}
    </>
  );
  if (!turn || !offer || turn.sent.value) return <div class="zone zone-target">{content}</div>;
  const isChosen = offer.move.target === zone.target;
  return (
    <button
      type="button"
      class={`zone zone-target ${offer.targets.includes(zone.target) ? "glowing" : ""}`}
      aria-pressed={isChosen}
      data-drop="target"
      data-target={zone.target}
      onClick={() => (turn.draft.target.value = zone.target)}
    >
      {content}
    </button>
  );
}
