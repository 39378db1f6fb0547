import { Confirm, Sheet, useAction } from "../../ui";
import { t } from "../messages";
import { useSession } from "../session";
import { guidesSeen } from "../settings";
import { FirstGuide, Help } from "./Help";
import { EndMatch, HostControls } from "./Host";
import { JoinAnswer } from "./Join";
import { Log } from "./Log";
import { Menu } from "./Menu";
import { Players } from "./Players";
import { Summary } from "./Summary";
import "./sheets.css";

/** Whichever sheet is open. One that the player opened comes before one that opens by itself. */
export function Sheets() {
  const session = useSession();
  const { playback } = session;
  const { game, actions, controls } = session.props.value;
  const update = session.update.value;
  const close = () => (session.sheet.value = undefined);
  const lastSummary = playback.lastSummary.value;
  const leave = useAction(async () => {
    await actions?.leave();
    close();
  });

  switch (session.sheet.value) {
    case "help":
      return <Help onClose={close} />;
    case "menu":
      return <Menu onClose={close} />;
    case "host":
      return <HostControls onClose={close} />;
    case "end":
      return <EndMatch onClose={close} />;
    case "join":
      return <JoinAnswer onClose={close} />;
    case "players":
      return <Players onClose={close} />;
    case "summary":
      return lastSummary ? <Summary events={lastSummary} onClose={close} /> : null;
    case "log":
      return (
        <Sheet title={t.log} class="log-sheet" onClose={close}>
          <Log />
        </Sheet>
      );
    case "leave":
      return (
        <Confirm
          title={t.leave}
          action={t.leave}
          danger
          busy={leave.busy}
          onConfirm={leave.run}
          onClose={close}
        >
          <p>{t.leaveWarning}</p>
          {update?.table?.rated && <p>{t.leaveRatedWarning}</p>}
        </Confirm>
      );
  }
  if (controls) return null;
  if (actions && update && !update.result && !guidesSeen.value.includes(game.id)) {
    return <FirstGuide onClose={() => (guidesSeen.value = [...guidesSeen.value, game.id])} />;
  }
  const summary = playback.step.value?.summary;
  if (!summary) return null;
  return <Summary key={summary} events={summary} closesItself onClose={() => playback.resume()} />;
}
