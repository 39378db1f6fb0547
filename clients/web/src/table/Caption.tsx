import type { Event } from "@api/cards_pb";
import { useEffect, useState } from "preact/hooks";
import { t } from "./messages";
import { playSound } from "./playback/sound";
import { capitalised, Said } from "./Said";
import { useSession } from "./session";

const CHAT_SHOWN_MS = 5000;

/** One line on the felt: what has just happened or been said, a hint, or a lost connection. */
export function Caption() {
  const session = useSession();
  const { feed, connection = "live" } = session.props.value;
  const [chat, setChat] = useState<Event>();

  useEffect(
    () =>
      feed.listen(({ events, jump }) => {
        const said = events.findLast((event) => event.kind === "chat" && !session.isMuted(event));
        if (!said || jump) return;
        setChat(said);
        if (said.seat !== session.update.peek()?.seat) playSound("chat");
        setTimeout(() => setChat((shown) => (shown === said ? undefined : shown)), CHAT_SHOWN_MS);
      }),
    [feed, session],
  );

  const turn = session.turn.value;
  const number = turn && !turn.sent.value ? turn.hintNumber.value : 0;
  const hint = connection === "reconnecting" ? undefined : turn?.hints[number - 1];
  return (
    <div class="caption">
      <p role="status" class="caption-hint">
        {hint?.outlook && (
          <>
            <b>
              {number}/{turn?.hints.length} · {capitalised(hint.outlook)}
            </b>
            <Said text={capitalised(hint.reason)} />
          </>
        )}
      </p>
      <p role="status" class="caption-warning">
        {connection === "reconnecting" && t.reconnecting}
      </p>
      {connection !== "reconnecting" &&
        !hint?.outlook &&
        (chat ? (
          <p class="caption-chat">
            <ChatLine event={chat} />
          </p>
        ) : (
          <p>
            <Said text={session.playback.caption.value?.text ?? ""} />
          </p>
        ))}
    </div>
  );
}

export function ChatLine({ event }: { event: Event }) {
  return (
    <>
      <b>
        <bdi>{useSession().names.value[event.seat ?? -1]}</bdi>:
      </b>{" "}
      <bdi>{event.text}</bdi>
    </>
  );
}
