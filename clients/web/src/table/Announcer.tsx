import { useEffect, useState } from "preact/hooks";
import { spoken } from "../cards/card";
import { t } from "./messages";
import { useSession } from "./session";

const MOST_ANNOUNCED = 30;

/** Tells a screen reader what happens, what is asked, and what the picked cards make. */
export function Announcer() {
  const session = useSession();
  const { feed } = session.props.value;
  const names = session.names.value;
  const [lines, setLines] = useState<{ id: number; text: string }[]>([]);

  useEffect(() => {
    let id = 0;
    return feed.listen(({ events, update }) => {
      const names = session.names.peek();
      const texts = (update.reset ? events.slice(-1) : events)
        .filter((event) => !session.isMuted(event))
        .map(({ kind, seat = -1, text }) =>
          kind === "chat" ? `${names[seat]}: ${text}` : spoken(text, names),
        );
      const added = texts.map((text) => ({ id: id++, text }));
      setLines((earlier) => [...earlier, ...added].slice(-MOST_ANNOUNCED));
    });
  }, [feed, session]);

  const turn = session.turn.value;
  const verdict = turn?.failure.value || turn?.leading.value?.verdict?.text;
  const hinted = turn?.hintedVerb.value && t.hinted(turn.leading.value?.choice.label ?? "");
  return (
    <div class="visually-hidden">
      <div aria-live="polite">
        {lines.map((line) => (
          <p key={line.id}>{line.text}</p>
        ))}
      </div>
      <p aria-live="polite">{turn && `${t.yourTurn} ${spoken(turn.prompt.text, names)}`}</p>
      <p aria-live="polite">{spoken(verdict || hinted || "", names)}</p>
    </div>
  );
}
