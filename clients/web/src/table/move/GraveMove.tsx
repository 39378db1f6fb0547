import { useEffect, useState } from "preact/hooks";
import { Button, Sheet } from "../../ui";
import { t } from "../messages";
import { capitalised, Said } from "../Said";
import { LATE_TAP_MS, type Turn } from "./turn";

/** Asks before a grave move. It opens under the finger, so it ignores the second of a double tap. */
export function GraveMove({ turn }: { turn: Turn }) {
  const answer = turn.unconfirmed.value;
  const [accepting, setAccepting] = useState(false);
  const cancel = () => (turn.unconfirmed.value = undefined);

  useEffect(() => {
    const timer = setTimeout(() => setAccepting(true), LATE_TAP_MS);
    return () => clearTimeout(timer);
  }, []);

  if (!answer) return null;
  const footer = (
    <>
      <Button onClick={cancel}>{t.cancel}</Button>
      <Button kind="main" aria-disabled={!accepting} onClick={() => accepting && turn.send(answer)}>
        {t.confirm}
      </Button>
    </>
  );
  return (
    <Sheet title={t.sure} footer={footer} onClose={cancel}>
      <p class="grave-move">
        <Said text={capitalised(answer.name)} />
      </p>
      <p class="soft">{t.graveMove}</p>
    </Sheet>
  );
}
