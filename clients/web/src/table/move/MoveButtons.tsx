import { Button } from "../../ui";
import { t } from "../messages";
import { capitalised, Said } from "../Said";
import { useSession } from "../session";
import { AmountPicker } from "./AmountPicker";
import { takesAmount } from "./draft";
import { isForced } from "./forced";
import { GraveMove } from "./GraveMove";
import type { Offer } from "./offers";
import type { Turn } from "./turn";
import { wordsFor } from "./wording";

/** About how many characters of detail fit across the row of buttons. More go on the line above. */
const DETAIL_ROOM = 60;
/** A longer line is set smaller, so that the dock keeps its height and the hand stays put. */
const LONG_LINE = 72;

/** The prompt, and a button for each of its choices. The first choice lies under the right thumb. */
export function MoveButtons({ turn }: { turn: Turn }) {
  const { labels } = useSession().game.value;
  const { draft, prompt } = turn;
  const offers = turn.offers.value;
  const leading = turn.leading.value;
  const opened = draft.opened.value;
  const withCards = offers.filter((offer) => offer.choice.maxCards > 0);
  const room = DETAIL_ROOM / Math.max(1, withCards.length);
  const detail = leading ? wordsFor(leading).detail : "";
  const isHinted = leading?.state === "plain" && turn.hintedVerb.value;
  const line =
    turn.failure.value ||
    (detail.length > room && detail) ||
    (isHinted && t.hinted(leading.choice.label)) ||
    prompt.text;
  const isFault = turn.failure.value || (line === detail && leading?.state === "refused");
  const modifiers = offers.flatMap((offer) => offer.modifiers);

  return (
    <>
      <div class="dock-line">
        {opened && takesAmount(opened) ? (
          <AmountPicker choice={opened} amount={draft.amount} />
        ) : (
          <p class={`${isFault ? "fault" : ""} ${line.length > LONG_LINE ? "long" : ""}`}>
            <Said text={capitalised(line)} />
          </p>
        )}
        {modifiers.map((modifier) => (
          <Button
            key={modifier}
            class="modifier"
            aria-pressed={draft.modifier.value === modifier}
            onClick={() =>
              (draft.modifier.value = draft.modifier.value === modifier ? "" : modifier)
            }
          >
            {capitalised(labels[modifier] ?? modifier)}
          </Button>
        ))}
      </div>
      <div class="dock-buttons">
        {offers.map((offer) => (
          <MoveButton key={offer.choice.verb} turn={turn} offer={offer} room={room} />
        ))}
        {withCards.length === 1 && offers.length < 3 && (
          <Button kind="quiet" icon="undo" label={t.clear} onClick={() => draft.clear()} />
        )}
        {opened && prompt.choices.length > 1 && (
          <Button kind="quiet" icon="back" label={t.back} onClick={() => draft.open(undefined)} />
        )}
      </div>
      {turn.unconfirmed.value && <GraveMove turn={turn} />}
    </>
  );
}

function MoveButton({ turn, offer, room }: { turn: Turn; offer: Offer; room: number }) {
  const { title, detail } = wordsFor(offer);
  const isLeading = offer === turn.leading.value;
  const isReady = ["plain", "opens", "legal"].includes(offer.state);
  const fits = detail.length <= room;
  return (
    <Button
      kind={isLeading && isReady ? "main" : "plain"}
      class={`move-button ${offer.state} ${offer.choice.maxCards ? "with-cards" : ""}`}
      data-verb={offer.choice.verb}
      data-main={isLeading || undefined}
      data-hinted={turn.hintedVerb.value === offer.choice.verb || undefined}
      data-forced={isForced(turn.prompt) || undefined}
      aria-disabled={!turn.accepting.value || !isReady}
      onClick={() => turn.press(offer)}
    >
      <span>
        <Said text={title} />
      </span>
      {detail && (
        <small class={fits ? "" : "visually-hidden"}>
          <Said text={detail} />
        </small>
      )}
    </Button>
  );
}
