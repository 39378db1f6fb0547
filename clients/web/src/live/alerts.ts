/** Tells a player who is looking elsewhere that the table wants them. */

import type { Update } from "@api/table_pb";
import { computed, effect } from "@preact/signals";
import { stored } from "../storage";
import type { Feed } from "../table/feed";
import { passesWhenForced } from "../table/settings";
import { t } from "./messages";
import { visible } from "./tabs";

/** Browsers offer notifications only to a secure address. */
export const canNotify = isSecureContext && "Notification" in globalThis;

export const wantsNotifications = stored("notifications", true);

/** Leaves out a prompt that the table answers by itself, or that a bot will. */
function promptForPlayer({ prompt, table, seat = 0 }: Update) {
  const isForced = prompt?.choices.length === 1 && prompt.choices[0]?.declines;
  return (isForced && passesWhenForced.value) || table?.occupants[seat]?.away ? undefined : prompt;
}

/** Keeps the title and a notification up to date, and returns a function that stops. */
export function alertToTurns(tableId: string, gameName: string, feed: Feed): () => void {
  const prompt = computed(() => feed.latest.value && promptForPlayer(feed.latest.value.update));
  const promptId = computed(() => prompt.value?.id);

  const stopTitle = effect(() => {
    const over = feed.latest.value?.update.result && t.matchOver;
    const news = promptId.value ? `● ${t.yourTurn}` : over;
    document.title = [news, gameName, "Cardhall"].filter(Boolean).join(" · ");
  });

  const stopNotifying = effect(() => {
    // A player who hides the tab during their turn knows of it already.
    if (!promptId.value || visible.peek() || !mayNotify()) return;
    const title = `${t.yourTurn} · ${gameName}`;
    const shown = notify(title, prompt.peek()?.text ?? "", tableId);
    const close = () => void shown.then((notification) => notification?.close());
    const stopWaiting = visible.subscribe((isVisible) => isVisible && close());
    return () => {
      stopWaiting();
      close();
    };
  });

  return () => {
    stopTitle();
    stopNotifying();
  };
}

function mayNotify(): boolean {
  return canNotify && Notification.permission === "granted" && wantsNotifications.peek();
}

/** Phones show a notification only through a service worker. */
async function notify(title: string, body: string, tag: string) {
  const options = { body, tag, icon: "/icon.svg", data: { url: location.href } };
  const worker = await navigator.serviceWorker?.getRegistration();
  if (worker?.active) {
    await worker.showNotification(title, options);
    return (await worker.getNotifications({ tag }))[0];
  }
  const notification = new Notification(title, options);
  notification.onclick = () => focus();
  return notification;
}
