import { type Choice, MoveSchema } from "@api/cards_pb";
import { create } from "@bufbuild/protobuf";
import { Card } from "../../cards/Card";
import { cardName } from "../../cards/card";
import { dragCard } from "../hand/drag";
import { dropCard } from "../hand/drop";
import { cardOf } from "../hand/order";
import { t } from "../messages";
import { capitalised, Said } from "../Said";
import { useSession } from "../session";
import type { Turn } from "./turn";
import "./Tray.css";

/** The groups of a move that takes several. Each tapped card goes to the active one. */
export function Tray({ turn }: { turn: Turn }) {
  const choice = turn.draft.opened.value;
  return (
    <div class="tray">
      {choice?.groupSizes.map((_, index) => (
        <Group key={index} turn={turn} choice={choice} index={index} />
      ))}
    </div>
  );
}

function Group({ turn, choice, index }: { turn: Turn; choice: Choice; index: number }) {
  const session = useSession();
  const { draft } = turn;
  const keys = draft.groups.value[index] ?? [];
  const size = choice.groupSizes[index] ?? 0;
  const label = choice.groupLabels[index] ?? t.group(index + 1);
  const isActive = draft.activeGroup.value === index;

  // Where fewer groups will do, a full group is a move by itself, so the server can name it.
  const alone = create(MoveSchema, { verb: choice.verb, groups: [{ cards: keys.map(cardOf) }] });
  const verdict = choice.upTo && keys.length === size ? turn.previews.of(alone) : undefined;
  const isRefused = verdict?.state === "refused";

  return (
    <fieldset
      class={`tray-group ${isActive ? "active" : ""} ${isRefused ? "refused" : ""}`}
      aria-label={`${index + 1}. ${label}`}
      data-drop="group"
      data-group={index}
    >
      <span class="tray-cards" style={{ "--places": size }}>
        {keys.map((key) => (
          <button
            key={key}
            type="button"
            aria-label={t.takeBack(cardName(cardOf(key)))}
            data-drop="group"
            data-group={index}
            data-key={key}
            onClick={() => draft.remove(key)}
            onPointerDown={(event) =>
              dragCard(event, (drop) => dropCard(session, key, drop, "group"))
            }
          >
            <Card card={cardOf(key)} />
          </button>
        ))}
        {keys.length < size && (
          <button
            type="button"
            class="tray-room"
            aria-label={t.fill(label)}
            aria-pressed={isActive}
            onClick={() => (draft.activeGroup.value = index)}
          >
            {Array.from({ length: size - keys.length }, (_, place) => (
              <span key={place} />
            ))}
          </button>
        )}
      </span>
      <span class="tray-label">
        <Said text={isRefused ? t.noCombination : capitalised(verdict?.text ?? label)} />
      </span>
    </fieldset>
  );
}
