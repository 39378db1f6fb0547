import type { Event } from "@api/cards_pb";
import { useEffect } from "preact/hooks";
import { CardRow } from "../../cards/Card";
import { Icon, Sheet } from "../../ui";
import { Avatar } from "../felt/Avatar";
import { Chip } from "../felt/Chip";
import { t } from "../messages";
import { capitalised, Said } from "../Said";
import { useSession } from "../session";
import { CloseButton } from "./CloseButton";
import { type Account, netPayments, type Score, scoresOf } from "./scores";
import "./Summary.css";

/** A spectator needn't tap to see the next deal, nor an entrant to go back to the standings. */
const WATCHED_MS = 9000;

interface Props {
  events: readonly Event[];
  /** It opened by itself, and play goes on behind it. */
  closesItself?: boolean;
  onClose: () => void;
}

/** How a deal ended: each seat's cards, score and total, and who paid whom. */
export function Summary({ events, closesItself, onClose }: Props) {
  const session = useSession();
  const isWatching = !session.actions.value || session.isAway;
  const latest = session.props.value.feed.latest.value?.update;
  const movesOn = isWatching || Boolean(latest?.result && latest.table?.tournamentCode);
  const ended = events.at(-1);
  const payments = netPayments(events);
  const nameOf = (account: Account) =>
    typeof account === "number" ? (session.names.value[account] ?? "") : t.pot;

  useEffect(() => {
    if (!closesItself || !movesOn) return;
    const timer = setTimeout(onClose, WATCHED_MS);
    return () => clearTimeout(timer);
  }, [closesItself, movesOn]);

  return (
    <Sheet
      title={t.scores}
      class="summary"
      onClose={onClose}
      footer={closesItself && <CloseButton label={t.continue} onClose={onClose} />}
    >
      <p class="summary-headline">
        <Said text={ended?.text ?? ""} />
      </p>
      <ul class="scores">
        {scoresOf(events, session.game.value.lowestWins).map((score) => (
          <ScoreLine key={score.seat} score={score} />
        ))}
      </ul>
      {payments.length > 0 && (
        <ul class="payments" aria-label={t.payments}>
          {payments.map(({ payer, payee, amount }) => (
            <li key={`${payer} ${payee}`}>
              <span role="img" aria-label={t.pays(nameOf(payer), nameOf(payee), amount)}>
                <bdi>{nameOf(payer)}</bdi>
                <Icon name="next" />
                <bdi>{nameOf(payee)}</bdi>
                <Chip />
                <b>{amount}</b>
              </span>
            </li>
          ))}
        </ul>
      )}
    </Sheet>
  );
}

function ScoreLine({ score }: { score: Score }) {
  const session = useSession();
  const { seat, change, total, text, shown } = score;
  const { lowestWins } = session.game.value;
  const isGood = lowestWins ? change <= 0 : change > 0;
  return (
    <li class={seat === session.update.value?.seat ? "own" : ""}>
      <Avatar seat={seat} />
      <bdi class="score-name">{session.names.value[seat]}</bdi>
      <b class={`score-change ${isGood ? "good" : ""}`}>
        {change > 0 ? `+${change}` : String(change).replace("-", "−")}
      </b>
      <span class="score-total">
        {total !== undefined && (
          <>
            <small>{t.total}</small> {total}
          </>
        )}
      </span>
      {shown.length > 0 && (
        <div class={`score-cards ${lowestWins ? "penalties" : ""}`}>
          {shown.map(({ label, cards, standsFor, points }, index) => (
            <figure key={index} class={points ? "scoring" : ""}>
              {cards.length > 0 && <CardRow cards={cards} standsFor={standsFor} corners />}
              {label && (
                <figcaption>
                  {points > 0 && !(shown.length === 1 && label.startsWith(`${points} `)) && (
                    <b>+{points} </b>
                  )}
                  {capitalised(label)}
                </figcaption>
              )}
            </figure>
          ))}
        </div>
      )}
      {text && (
        <p class="score-text">
          <Said text={text} />
        </p>
      )}
    </li>
  );
}
