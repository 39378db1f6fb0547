import type { ComponentChildren } from "preact";
import { Button, useAction } from "../../ui";
import { t } from "../messages";
import { Said } from "../Said";
import { useSession } from "../session";
import { MoveButtons } from "./MoveButtons";
import "./Dock.css";

/** Animation that has longer than this to run can be skipped. */
const SKIPPABLE_MS = 2500;

/** The bar under the thumb: the player's move, or else what the table is waiting for. */
export function Dock() {
  const session = useSession();
  const { controls } = session.props.value;
  if (controls) return <div class="dock">{controls}</div>;
  const turn = session.turn.value;
  const isOpen = turn && !turn.sent.value && !session.hand.ordering.value && !session.isAway;
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset's content can't fill its min-height
    <div role="group" class={`dock ${isOpen ? "open" : ""}`} aria-label={t.yourMove}>
      {isOpen ? <MoveButtons key={turn.prompt.id} turn={turn} /> : <Waiting />}
    </div>
  );
}

function Waiting() {
  const session = useSession();
  const { hand, playback } = session;
  const takeBack = useAction(async () => session.actions.value?.takeSeatBack());
  const resume = useAction(async () => session.actions.value?.resume());
  const table = session.update.value?.table;
  const ordering = hand.ordering.value;
  const sent = session.turn.value?.sent.value;

  if (ordering) {
    return (
      <Notice text={ordering.lifted ? t.tapItsPlace : t.tapCardToMove}>
        <Button kind="main" onClick={() => (hand.ordering.value = undefined)}>
          {t.done}
        </Button>
      </Notice>
    );
  }
  if (table?.paused) {
    return (
      <Notice text={t.paused}>
        {session.actions.value && (
          <Button kind="main" icon="play" busy={resume.busy} onClick={() => resume.run()}>
            {t.carryOn}
          </Button>
        )}
      </Notice>
    );
  }
  if (session.isAway && session.actions.value) {
    return (
      <Notice text={table?.unattended ? t.unattended : t.botHoldsSeat}>
        <Button kind="main" busy={takeBack.busy} onClick={() => takeBack.run()}>
          {t.takeSeatBack}
        </Button>
      </Notice>
    );
  }
  if (table?.unattended) return <Notice text={t.unattended} />;
  if (sent) return <Notice text={t.sent(sent.name)} />;
  if (!session.scene.value.view)
    return <Notice text={session.update.value ? t.waitingToDeal : t.connecting} />;

  const backlogMs = playback.backlog.value.reduce((sum, step) => sum + step.ms, 0);
  const others = session.asked.value.filter((seat) => seat !== session.update.value?.seat);
  const name = session.names.value[others[0] ?? -1] ?? "";
  return (
    <Notice text={others.length > 1 ? t.waitingForOthers : name && t.waitingFor(name)}>
      {backlogMs > SKIPPABLE_MS && <Button onClick={() => playback.skip()}>{t.skip}</Button>}
    </Notice>
  );
}

function Notice({ text, children }: { text: string; children?: ComponentChildren }) {
  return (
    <div class="dock-notice">
      <p>
        <Said text={text} />
      </p>
      {children}
    </div>
  );
}
