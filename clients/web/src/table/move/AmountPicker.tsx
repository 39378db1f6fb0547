import type { Choice } from "@api/cards_pb";
import type { Signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { Button } from "../../ui";
import { t } from "../messages";

/** Sets an amount by steps, by a slider or by typing. */
export function AmountPicker({ choice, amount }: { choice: Choice; amount: Signal<number> }) {
  const { minAmount: least, maxAmount: most } = choice;
  // The amount is set only once the slider rests, since each new amount is put to the server.
  const [sliding, setSliding] = useState<number>();
  const shown = sliding ?? amount.value;
  const step = least >= 5 ? 5 * 10 ** Math.max(0, Math.floor(Math.log10(least)) - 1) : 1;
  const set = (value: number) => {
    setSliding(undefined);
    amount.value = Math.max(least, Math.min(most, Math.round(value) || least));
  };
  return (
    <div class="amount">
      <Button icon="minus" label={t.less} onClick={() => set(shown - step)} />
      <input
        type="range"
        aria-label={t.amount}
        min={least}
        max={most}
        value={shown}
        onInput={(event) => setSliding(event.currentTarget.valueAsNumber)}
        onChange={(event) => set(event.currentTarget.valueAsNumber)}
      />
      <Button icon="plus" label={t.more} onClick={() => set(shown + step)} />
      <input
        type="number"
        inputMode="numeric"
        aria-label={t.amount}
        min={least}
        max={most}
        value={shown}
        onInput={({ currentTarget: { valueAsNumber: typed } }) => {
          if (Number.isInteger(typed) && typed >= 0 && typed <= most) amount.value = typed;
        }}
        onChange={(event) => set(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
