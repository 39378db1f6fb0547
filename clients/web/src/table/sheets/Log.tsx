import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, useAction } from "../../ui";
import { ChatLine } from "../Caption";
import { t } from "../messages";
import { Said } from "../Said";
import { useSession } from "../session";

const MOST_LINES = 200;
const MOST_CHAT_CHARACTERS = 200;

/** What has happened and been said, newest last. */
export function Log() {
  const session = useSession();
  const log = session.props.value.feed.log.value;
  const scroller = useRef<HTMLDivElement>(null);
  const followsEnd = useRef(true);
  // The log keeps pace with the cards, so as not to tell how a deal ends.
  const unshown = new Set(session.playback.backlog.value.map((step) => step.event));
  const first = Math.max(0, log.length - MOST_LINES);

  useLayoutEffect(() => {
    // A sheet has no size until it has opened, which is after this effect.
    const frame = requestAnimationFrame(() => {
      if (followsEnd.current) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
    });
    return () => cancelAnimationFrame(frame);
  }, [log, unshown.size]);

  return (
    <div class="log">
      <div
        ref={scroller}
        class="log-lines"
        role="log"
        aria-live="off"
        aria-label={t.log}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        tabIndex={0}
        onScroll={({ currentTarget: box }) => {
          followsEnd.current = box.scrollHeight - box.scrollTop - box.clientHeight < 40;
        }}
      >
        {log.slice(first).map(
          (event, index) =>
            !session.isMuted(event) &&
            !unshown.has(event) && (
              <p key={first + index} data-kind={event.kind}>
                {event.kind === "chat" ? <ChatLine event={event} /> : <Said text={event.text} />}
              </p>
            ),
        )}
      </div>
      {session.actions.value && !session.update.value?.result && <ChatForm />}
    </div>
  );
}

function ChatForm() {
  const session = useSession();
  const [text, setText] = useState("");
  const say = useAction(async () => {
    await session.actions.value?.chat(text.trim());
    setText((typed) => (typed === text ? "" : typed));
  });
  return (
    <form
      class="chat-form"
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim()) void say.run();
      }}
    >
      <input
        aria-label={t.message}
        placeholder={t.message}
        maxLength={MOST_CHAT_CHARACTERS}
        enterKeyHint="send"
        autocomplete="off"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <Button type="submit" kind="solid" icon="send" label={t.send} busy={say.busy} />
      <Button
        kind="quiet"
        icon="people"
        label={t.muteSomeone}
        onClick={() => (session.sheet.value = "players")}
      />
    </form>
  );
}
