import type { NightScore, SeasonStanding } from "@api/seasons_pb";
import { me } from "../../api";
import { t as lists } from "../../pages/lists/messages";
import { t } from "../messages";
import { PlayerLink, Rank, useShortened } from "../parts";
import { points } from "../wording";

const MOST_ROWS = 100;

interface Props {
  standings: readonly SeasonStanding[];
  nights: number;
}

export function SeasonTable({ standings, nights }: Props) {
  const isMine = ({ playerId }: SeasonStanding) => playerId === me.value?.id;
  const { shown, more } = useShortened(standings, MOST_ROWS, isMine);
  const places = Array.from({ length: nights }, (_, place) => place);
  return (
    <>
      <div class="score-frame">
        <table class="score-table season-table" aria-label={t.standings}>
          <thead>
            <tr>
              <th scope="col">
                <span aria-hidden="true">#</span>
                <span class="visually-hidden">{t.rank}</span>
              </th>
              <th scope="col" class="score-player">
                <div>
                  {t.player}
                  <span class="chips" aria-hidden="true">
                    {places.map((place) => (
                      <span key={place}>{place + 1}</span>
                    ))}
                  </span>
                </div>
              </th>
              <th scope="col">{t.points}</th>
              <th scope="col">{t.nights}</th>
            </tr>
          </thead>
          <tbody>
            {shown.map((each, row) => (
              <tr key={each.playerId || row} class={isMine(each) ? "mine" : undefined}>
                <td>
                  <Rank rank={each.rank} />
                </td>
                <th scope="row" class="score-player">
                  <div>
                    <span class="score-entrant">
                      <PlayerLink player={each} /> {each.bot && <small>{lists.program}</small>}
                    </span>
                    <span class="chips">
                      {places.map((place) => (
                        <Score
                          key={place}
                          score={each.scores.find(({ night }) => night === place)}
                        />
                      ))}
                    </span>
                  </div>
                </th>
                <td class="score-points">{points(each.points)}</td>
                <td>{each.played}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {more}
    </>
  );
}

function Score({ score }: { score: NightScore | undefined }) {
  if (!score) return <span class="chip-none" />;
  return (
    <span class={score.counted ? "result" : "result dropped"}>
      <span class="visually-hidden">{t.night(score.night + 1)}: </span>
      {points(score.points)}
      {!score.counted && <span class="visually-hidden"> {t.dropped}</span>}
    </span>
  );
}
