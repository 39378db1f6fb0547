import type { Series } from "@api/matches_pb";
import { me } from "../api";
import { messages } from "../i18n";
import "./RunningScore.css";

const t = messages(
  {
    title: (count: number) => `Running score after ${count === 1 ? "1 match" : `${count} matches`}`,
    player: "Player",
    wins: "Wins",
    total: "Total",
  },
  {
    title: (count) => `${count} 場累計成績`,
    player: "玩家",
    wins: "勝場",
    total: "總計",
  },
);

/** The score of a match and its rematches. */
export function RunningScore({ series }: { series: Series }) {
  return (
    <table class="running-score">
      <caption>{t.title(series.matches)}</caption>
      <thead>
        <tr>
          <th scope="col">{t.player}</th>
          <th scope="col">{t.wins}</th>
          <th scope="col">{t.total}</th>
        </tr>
      </thead>
      <tbody>
        {series.scores.map(({ playerId, name, wins, total }) => (
          <tr key={playerId || name} class={playerId === me.value?.id ? "mine" : undefined}>
            <th scope="row">
              <bdi>{name}</bdi>
            </th>
            <td>{wins}</td>
            <td>{String(total)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
