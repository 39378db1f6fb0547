import { useState } from "preact/hooks";
import { Switch } from "../ui";
import { wantsNotifications } from "./alerts";
import { t } from "./messages";

/** The browser is asked for its permission only when the player turns this on. */
export function NotificationSwitch() {
  const [permission, setPermission] = useState(Notification.permission);

  async function change(on: boolean) {
    wantsNotifications.value = on;
    if (on) setPermission(await Notification.requestPermission());
  }

  return (
    <Switch
      label={t.notify}
      hint={permission === "denied" ? t.notifyBlocked : t.notifyHint}
      value={permission === "granted" && wantsNotifications.value}
      onValue={change}
    />
  );
}
