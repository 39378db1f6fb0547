import { useEffect } from "preact/hooks";
import { Button, Confirm, Sheet, Switch, useAction } from "../../ui";
import { Avatar } from "../felt/Avatar";
import { t } from "../messages";
import type { SeatActions } from "../model";
import { useSession } from "../session";

/** What only the host can do. It closes when someone else becomes host. */
export function HostControls({ onClose }: { onClose: () => void }) {
  const session = useSession();
  const actions = session.actions.value;
  const settings = session.hostedTable.value?.settings;
  const isHost = session.isHost.value;
  const request = useAction(
    async (call: (actions: SeatActions) => Promise<void>) => actions && call(actions),
  );
  const others = [...session.occupants.value.entries()].filter(
    ([seat, { playerId, away }]) => playerId && !away && seat !== session.update.value?.seat,
  );

  useEffect(() => {
    if (!isHost) onClose();
  }, [isHost]);

  return (
    <Sheet title={t.hostControls} onClose={onClose}>
      <div class="stack">
        <Switch
          label={t.allowHints}
          value={!settings?.noHints}
          onValue={(on) => request.run((table) => table.updateTable({ noHints: !on }))}
        />
        <Switch
          label={t.allowWatching}
          value={settings?.watchByCode ?? false}
          onValue={(on) => request.run((table) => table.updateTable({ watchByCode: on }))}
        />
        <ul class="players-list host-list">
          {others.map(([seat, { name }]) => (
            <li key={seat}>
              <Avatar seat={seat} atTable />
              <div>
                <bdi>{name}</bdi>
              </div>
              <Button
                label={t.giveToBot(name)}
                onClick={() => request.run((table) => table.giveSeatToBot(seat))}
              >
                {t.toBot}
              </Button>
              <Button
                label={t.makeHost(name)}
                onClick={() => request.run((table) => table.changeHost(seat))}
              >
                {t.toHost}
              </Button>
            </li>
          ))}
        </ul>
        <Button kind="danger" onClick={() => (session.sheet.value = "end")}>
          {t.endMatch}
        </Button>
      </div>
    </Sheet>
  );
}

export function EndMatch({ onClose }: { onClose: () => void }) {
  const actions = useSession().actions.value;
  const end = useAction(async () => {
    await actions?.endMatch();
    onClose();
  });
  return (
    <Confirm
      title={t.endMatch}
      action={t.endMatch}
      danger
      busy={end.busy}
      onConfirm={end.run}
      onClose={onClose}
    >
      <p>{t.endWarning}</p>
    </Confirm>
  );
}
