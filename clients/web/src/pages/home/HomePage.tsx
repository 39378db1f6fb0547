import type { Game } from "@api/games_pb";
import { useState } from "preact/hooks";
import { listGames } from "../../api";
import { loggedIn } from "../../api/login";
import { CardFan } from "../../app/CardFan";
import { Pending } from "../../app/Notice";
import { Page } from "../../app/Page";
import { useGoToSeat } from "../../app/seats";
import { Button, Icon, LinkButton, useAction, useLoad } from "../../ui";
import { playBots, savedSetup } from "../setup/setups";
import { usualGame } from "../useGame";
import { seatRange } from "../wording";
import { t } from "./messages";
import { YourTables } from "./YourTables";
import "./HomePage.css";

export default function HomePage() {
  const games = useLoad(() => listGames(), []);
  return (
    <Page title="" wide>
      <Welcome usual={games.value && usualGame(games.value)} />
      {loggedIn.value && <YourTables games={games.value} />}
      <section class="stack">
        <h2>{t.games}</h2>
        {games.value ? (
          <ul class="game-tiles">
            {games.value.map((game, place) => (
              <GameTile key={game.id} game={game} suit={place} />
            ))}
          </ul>
        ) : (
          <Pending {...games} />
        )}
      </section>
    </Page>
  );
}

function Welcome({ usual }: { usual: Game | undefined }) {
  const [isReturning] = useState(loggedIn.peek());
  const goToSeat = useGoToSeat();
  const play = useAction(async () => {
    const game = usualGame(await listGames());
    if (game) goToSeat(await playBots(game, savedSetup("bots", game)));
  });
  return (
    <section class={isReturning ? "welcome welcome-back on-felt" : "welcome on-felt"}>
      <CardFan indices={["10", "J", "Q", "K", "A"]} />
      <div class="welcome-words">
        <h1>{t.welcome}</h1>
        <p>{t.promise}</p>
        <div class="welcome-ways">
          <Button kind="main" icon="play" wide busy={play.busy} onClick={() => play.run()}>
            {usual ? t.playNow(usual.name) : t.play}
          </Button>
          <LinkButton href={usual ? `/host/${usual.id}` : "/host"} kind="quiet">
            {t.host}
          </LinkButton>
          <LinkButton href="/join" kind="quiet">
            {t.join}
          </LinkButton>
        </div>
      </div>
    </section>
  );
}

function GameTile({ game, suit }: { game: Game; suit: number }) {
  return (
    <li>
      <a class="game-tile" href={`/play/${game.id}`}>
        <span class="game-tile-picture on-felt">
          <CardFan indices={["", [...game.id.toUpperCase()][0] ?? ""]} suit={suit + 3} />
        </span>
        <div>
          <h3>{game.name}</h3>
          <p>{game.summary}</p>
          <p class="game-tile-seats">
            <Icon name="people" />
            {seatRange(game)}
          </p>
        </div>
      </a>
    </li>
  );
}
