import { PreferenceFields } from "../../app/PreferenceFields";
import { Button, Sheet, Switch, useAction } from "../../ui";
import { t } from "../messages";
import { type SheetName, useSession } from "../session";
import { passesWhenForced } from "../settings";

export function Menu({ onClose }: { onClose: () => void }) {
  const session = useSession();
  const isPlaying = session.actions.value && !session.update.value?.result;
  const open = (name: SheetName) => () => (session.sheet.value = name);
  const { actions } = session.props.value;
  const hosted = session.scene.value.view && session.hostedTable.value;
  const isAlone = session.occupants.value.filter((occupant) => occupant.playerId).length === 1;
  const request = useAction(async (call: "pause" | "takeBackMove") => {
    await actions?.[call]();
    onClose();
  });
  const orderHand = () => {
    session.hand.ordering.value = {};
    onClose();
  };
  return (
    <Sheet title={t.menu} onClose={onClose}>
      <div class="stack">
        <div class="table-menu">
          {hosted && isAlone && (
            <Button icon="undo" onClick={() => request.run("takeBackMove")}>
              {t.takeBackMove}
            </Button>
          )}
          {hosted && !hosted.paused && (
            <Button icon="pause" onClick={() => request.run("pause")}>
              {t.pause}
            </Button>
          )}
          {session.isHost.value && (
            <Button icon="settings" onClick={open("host")}>
              {t.hostControls}
            </Button>
          )}
          <Button icon="people" onClick={open("players")}>
            {t.players}
          </Button>
          {session.playback.lastSummary.value && (
            <Button icon="list" onClick={open("summary")}>
              {t.lastDeal}
            </Button>
          )}
          {isPlaying && (
            <Button icon="sort" onClick={orderHand}>
              {t.orderMyself}
            </Button>
          )}
          {isPlaying && !session.isAway && (
            <Button kind="danger" icon="leave" onClick={open("leave")}>
              {t.leave}
            </Button>
          )}
        </div>
        {session.props.value.menu}
        {isPlaying && (
          <Switch
            label={t.passWhenForced}
            value={passesWhenForced.value}
            onValue={(on) => (passesWhenForced.value = on)}
          />
        )}
        <PreferenceFields />
      </div>
    </Sheet>
  );
}
