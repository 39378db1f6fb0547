import type { Counter } from "@api/cards_pb";
import { Icon, useAction } from "../../ui";
import { Avatar } from "../felt/Avatar";
import { Counters } from "../felt/Counters";
import { t } from "../messages";
import { capitalised, Said } from "../Said";
import { useSession } from "../session";

/** The line above the hand: the viewer's clock and counters, and the tools for the hand. */
export function OwnSeat({ seat }: { seat: number }) {
  const session = useSession();
  const { hand } = session;
  const { view, privateView } = session.scene.value;
  const area = view?.seats[seat];
  // A showdown makes some of them public.
  const isPrivate = (own: Counter) => !area?.counters.some(({ name }) => name === own.name);
  const order = hand.ownOrder.value ? t.ownOrder : capitalised(hand.sorting.value?.label ?? "");
  return (
    <div class="own-seat">
      <span data-seat={seat}>
        <Avatar seat={seat} atTable />
      </span>
      <div class="own-seat-words">
        <p>
          <b>{t.you}</b>
          <Counters counters={area?.counters ?? []} />
          {area?.status && (
            <span class="seat-status">
              <Said text={area.status} />
            </span>
          )}
        </p>
        <p>
          <Counters counters={privateView?.counters.filter(isPrivate) ?? []} />
          <span>
            <Said text={privateView?.status ?? ""} />
          </span>
        </p>
      </div>
      {order && (
        <button type="button" class="tool" aria-label={t.sort(order)} onClick={() => hand.sort()}>
          <Icon name="sort" />
          {order}
        </button>
      )}
      {session.actions.value && <HintButton />}
    </div>
  );
}

function HintButton() {
  const session = useSession();
  const turn = session.turn.value;
  const table = session.update.value?.table;
  const isOff = table?.rated || table?.settings?.noHints;
  const hint = useAction(async () => {
    if (turn?.hints.length) return turn.showHint();
    const answer = await session.actions.value?.hint();
    if (!turn || answer?.promptId !== turn.prompt.id) return;
    turn.hints = answer.moves;
    turn.showHint(answer.move);
  });
  const hasNext = turn?.hintNumber.value && turn.hints.length > 1;
  return (
    <button
      type="button"
      class="tool"
      disabled={isOff || !turn || turn.sent.value !== undefined}
      aria-busy={hint.busy}
      onClick={() => hint.run()}
    >
      <Icon name="hint" />
      {isOff ? t.hintsOff : hasNext ? t.nextHint : t.hint}
    </button>
  );
}
