import { useEffect, useState } from "preact/hooks";
import { Button, Sheet, useAction } from "../../ui";
import { t } from "../messages";
import { useSession } from "../session";

/** Tells the host of a late-comer, without getting in the way of a move. */
export function JoinBanner() {
  const session = useSession();
  const request = session.isHost.value && session.hostedTable.value?.joinRequests[0];
  if (!request) return null;
  return (
    <div class="join-banner">
      <p role="alert">{t.asksToJoin(request.name)}</p>
      <Button kind="solid" onClick={() => (session.sheet.value = "join")}>
        {t.answer}
      </Button>
    </div>
  );
}

/** Answers the oldest request. It closes if that one is withdrawn, so as not to answer another. */
export function JoinAnswer({ onClose }: { onClose: () => void }) {
  const session = useSession();
  const requests = session.hostedTable.value?.joinRequests ?? [];
  const [{ playerId = "", name = "" } = {}] = useState(requests[0]);
  const isOpen = requests.some((request) => request.playerId === playerId);
  const bots = [...session.occupants.value.entries()].filter(([, occupant]) => !occupant.playerId);
  const answer = useAction(async (seat?: number) => {
    await session.actions.value?.answerJoin(playerId, seat !== undefined, seat);
    onClose();
  });

  useEffect(() => {
    if (!isOpen) onClose();
  }, [isOpen]);

  return (
    <Sheet title={t.asksToJoin(name)} onClose={onClose}>
      <div class="table-menu">
        <p class="soft">{t.takesOver}</p>
        {bots.map(([seat, bot]) => (
          <Button key={seat} icon="bot" onClick={() => answer.run(seat)}>
            {t.giveSeatOf(bot.name)}
          </Button>
        ))}
        <Button kind="danger" icon="close" onClick={() => answer.run()}>
          {t.turnAway}
        </Button>
      </div>
    </Sheet>
  );
}
