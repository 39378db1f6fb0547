import { useRef } from "preact/hooks";
import { Button, LinkButton } from "../ui";
import { t } from "./messages";
import { useSession } from "./session";

/** `hasLog` is whether the log is always in view, so that it needs no button. */
export function TopBar({ hasLog }: { hasLog: boolean }) {
  const session = useSession();
  const { game, feed, controls } = session.props.value;
  const update = session.update.value;
  const deal = session.scene.value.view?.deal;
  const tournament = update?.table?.tournamentCode;
  const isWatching = update && update.seat === undefined && !controls;

  const chat = feed.log.value.filter(
    (event) => event.kind === "chat" && event.seat !== update?.seat && !session.isMuted(event),
  );
  const read = useRef(0);
  if (hasLog || session.sheet.value === "log" || chat.length < read.current)
    read.current = chat.length;
  const unread = chat.length - read.current;

  return (
    <header class="table-bar">
      {tournament ? (
        <LinkButton
          kind="quiet"
          icon="flag"
          label={t.tournament}
          href={`/tournament/${tournament}`}
        />
      ) : (
        <LinkButton kind="quiet" icon="home" label={t.home} href="/" />
      )}
      <div class="table-title">
        <h1>{game.name}</h1>
        <p>{[deal && t.deal(deal), isWatching && t.watching].filter(Boolean).join(" · ")}</p>
      </div>
      <Button
        kind="quiet"
        icon="help"
        label={t.help}
        onClick={() => (session.sheet.value = "help")}
      />
      {!hasLog && (
        <Button
          kind="quiet"
          icon="chat"
          label={unread ? t.unread(unread) : t.log}
          data-unread={unread || undefined}
          onClick={() => (session.sheet.value = "log")}
        />
      )}
      <Button
        kind="quiet"
        icon="menu"
        label={t.menu}
        onClick={() => (session.sheet.value = "menu")}
      />
    </header>
  );
}
