import type { Game } from "@api/games_pb";
import { type GameResults, MatchService } from "@api/matches_pb";
import { timestampMs } from "@bufbuild/protobuf/wkt";
import { useLocation } from "preact-iso";
import { client, listGames, reasonOf } from "../../api";
import { Empty, Notice, PendingPage } from "../../app/Notice";
import { Page } from "../../app/Page";
import { dotted } from "../../app/Rows";
import { language } from "../../i18n";
import { useLoad } from "../../ui";
import { LinePlot } from "../../ui/LinePlot";
import { loadStyles } from "../../ui/styles";
import { GameChips } from "../GameChips";
import { History } from "../lists/History";
import { t as lists } from "../lists/messages";
import { gameName } from "../wording";
import { t } from "./messages";
import { Opponents } from "./Opponents";
import styles from "./player.css?url";

const styled = loadStyles(styles);

export default function PlayerPage({ id }: { id: string }) {
  const { game = "" } = useLocation().query;
  const loading = useLoad(
    (signal) =>
      Promise.all([
        client(MatchService).getPlayerPage({ player: id }, { signal }),
        listGames(),
        styled,
      ]),
    [id],
  );
  if (reasonOf(loading.error) === "NO_SUCH_PLAYER") {
    return <Notice title={t.noSuchPlayer} text={t.noSuchPlayerText} />;
  }
  const [page, games = []] = loading.value ?? [];
  if (!page?.player) return <PendingPage {...loading} />;

  const { player, publicOnly } = page;
  const played = games.filter(({ id }) => page.games.some((each) => each.game === id));
  const results = page.games.filter((each) => !game || each.game === game);
  return (
    <Page title={player.name} wide>
      <div>
        <h1>
          <bdi>{player.name}</bdi>
        </h1>
        <p class="soft">{dotted(player.bot && lists.program, publicOnly ? t.publicOnly : t.own)}</p>
      </div>
      {played.length > 1 && (
        <GameChips
          games={played}
          current={game}
          hrefOf={(game) => `/player/${player.id}${game && `?game=${game}`}`}
          offerAll
        />
      )}
      {results.length > 0 && (
        <div class="player-games">
          {results.map((each) => (
            <Results key={each.game} results={each} games={games} />
          ))}
        </div>
      )}
      <div key={`${player.id} ${game}`} class="player-lists">
        <section class="stack">
          <h2>{t.opponents}</h2>
          <Opponents playerId={player.id} game={game} usualGame={results[0]?.game} />
        </section>
        <section class="stack">
          <h2>{t.matches}</h2>
          <History
            playerId={player.id}
            {...{ game, games }}
            empty={<Empty text={t.nothingYet} />}
          />
        </section>
      </div>
    </Page>
  );
}

function Results({ results, games }: { results: GameResults; games: readonly Game[] }) {
  const { matches, wins, meanPlace, meanTotal, rating, ratingHistory } = results;
  const name = gameName(games, results.game);
  const figures = [
    [t.matches, matches],
    [t.wins, wins],
    [t.meanPlace, matches ? meanPlace.toFixed(1) : "–"],
    [t.meanTotal, matches ? meanTotal.toFixed(1) : "–"],
  ];
  return (
    <section class="panel stack" aria-label={name}>
      <div class="player-game">
        <h2>{name}</h2>
        {rating && (
          <a href={`/leaders/${results.game}`}>
            {t.rating} <strong>{rating.rating}</strong>
          </a>
        )}
      </div>
      <dl class="player-figures">
        {figures.map(([label, figure]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      {ratingHistory.length > 1 && <RatingPlot results={results} name={name} />}
    </section>
  );
}

function RatingPlot({ results, name }: { results: GameResults; name: string }) {
  const points = results.ratingHistory.map(({ time, rating }) => ({
    x: time ? timestampMs(time) : 0,
    y: rating,
  }));
  const ratings = points.map(({ y }) => y);
  const days = new Set(points.map(({ x }) => new Date(x).toDateString()));
  const style = days.size > 1 ? { dateStyle: "medium" as const } : { timeStyle: "short" as const };
  const matches = results.rating?.matches ?? points.length;
  const summary = t.plot(matches, ratings[0] ?? 0, ratings.at(-1) ?? 0, Math.max(...ratings));
  return (
    <LinePlot
      label={dotted(t.ratingAt(name), summary)}
      series={[{ name, points }]}
      formatX={(time) => new Date(time).toLocaleString(language.value, style)}
      height="8rem"
    />
  );
}
