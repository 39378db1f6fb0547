import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Icon } from "../../ui";
import { spokenTime, URGENT_SECONDS, useClock } from "../clock";
import { t } from "../messages";
import { playSound } from "../playback/sound";
import { useSession } from "../session";
import "./Avatar.css";

/** A seat's colour and initial. At the table, it also shows the turn, the clock and the dealer. */
export function Avatar({ seat, atTable }: { seat: number; atTable?: boolean }) {
  const session = useSession();
  const occupant = session.occupants.value[seat];
  const isAsked = atTable && session.asked.value.includes(seat);
  const isBot = occupant?.bot || occupant?.away;
  const face = isBot ? <Icon name="bot" /> : [...(occupant?.name ?? "")][0]?.toUpperCase();
  const connection = useConnection(seat);
  return (
    <span
      class={`avatar colour-${seat % 8} ${isAsked ? "asked" : ""}`}
      data-connection={atTable ? connection : undefined}
    >
      {isAsked ? <Countdown seat={seat}>{face}</Countdown> : <span aria-hidden="true">{face}</span>}
      {atTable && session.scene.value.view?.dealer === seat && (
        <span class="dealer-button" role="img" aria-label={t.dealer}>
          {t.dealerInitial}
        </span>
      )}
    </span>
  );
}

/** Undefined for the server's bots, and where it isn't known. */
export function useConnection(seat: number): "online" | "offline" | undefined {
  const session = useSession();
  const { connected } = session.props.value;
  if (!connected || !session.occupants.value[seat]?.playerId) return undefined;
  return connected.includes(seat) ? "online" : "offline";
}

function Countdown({ seat, children }: { seat: number; children: ComponentChildren }) {
  const update = useSession().update.value;
  const clock = useClock();
  const seconds = clock?.seconds ?? Infinity;
  const isMine = update?.seat === seat && update.prompt !== undefined;

  useEffect(() => {
    if (isMine && seconds <= 5) playSound("tick");
  }, [isMine, seconds]);

  return (
    <span
      class={`countdown ${seconds <= URGENT_SECONDS ? "urgent" : ""}`}
      role="img"
      aria-label={clock ? `${t.toPlay}, ${t.timeLeft(spokenTime(seconds))}` : t.toPlay}
    >
      <svg class="countdown-ring" viewBox="0 0 40 40" aria-hidden="true">
        <circle cx="20" cy="20" r="18" pathLength="1" stroke-dashoffset={1 - (clock?.share ?? 1)} />
      </svg>
      {!clock && children}
      {clock && (seconds < 100 ? seconds : <small>{spokenTime(seconds, "narrow")}</small>)}
    </span>
  );
}
