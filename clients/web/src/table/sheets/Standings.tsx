import { type Result, TableStatus } from "@api/table_pb";
import { useEffect, useRef } from "preact/hooks";
import { listOf } from "../../i18n";
import { Button, Icon } from "../../ui";
import { Avatar } from "../felt/Avatar";
import { t } from "../messages";
import { capitalised, Said } from "../Said";
import { useSession } from "../session";
import "./Standings.css";

/** The end of the match, in place of the table. */
export function Standings({ result }: { result: Result }) {
  const session = useSession();
  const { game, feed, ending } = session.props.value;
  const update = session.update.value;
  const names = session.names.value;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);

  const placeOf = (seat: number) => result.places[seat] ?? 0;
  const seats = [...result.places.keys()].sort((a, b) => placeOf(a) - placeOf(b));
  const winners = seats.filter((seat) => placeOf(seat) === 1);
  const isFinished = update?.table?.status === TableStatus.FINISHED;
  const winnerNames = listOf(winners.map((seat) => names[seat] ?? ""));
  const won =
    String(winners) === String(update?.seat) ? t.youWin : t.wins(winnerNames, winners.length);
  const columns = [{ name: game.totalUnit, values: result.totals }, ...result.tallies];

  return (
    <section class="standings" aria-label={t.standings}>
      <div class="standings-card">
        <header>
          {isFinished && <Icon name="trophy" />}
          <h2 ref={heading} tabIndex={-1}>
            {isFinished ? won : t.matchOver}
          </h2>
          {!isFinished && (
            <p class="soft">
              <Said
                text={feed.log.value.findLast((event) => event.kind === "match_ended")?.text ?? ""}
              />
            </p>
          )}
        </header>
        {seats.length > 0 && (
          <table>
            <thead>
              <tr>
                <th>{t.place}</th>
                <th>{t.player}</th>
                {columns.map(({ name }) => (
                  <th key={name}>{capitalised(game.labels[name] ?? name)}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {seats.map((seat) => (
                <tr key={seat} class={seat === update?.seat ? "own" : ""}>
                  <td>{placeOf(seat)}</td>
                  <th scope="row">
                    <span>
                      <Avatar seat={seat} />
                      <bdi>{names[seat]}</bdi>
                    </span>
                  </th>
                  {columns.map(({ name, values }) => (
                    <td key={name}>{values[seat]}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        )}
        {ending}
        {session.playback.lastSummary.value && (
          <Button kind="quiet" icon="list" onClick={() => (session.sheet.value = "summary")}>
            {t.lastDeal}
          </Button>
        )}
      </div>
    </section>
  );
}
