import type { Game } from "@api/games_pb";
import { QueueService } from "@api/queue_pb";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { client } from "../../api";
import { Actions } from "../../app/Page";
import { Button, Form, Switch, useAction } from "../../ui";
import { lastGame } from "../useGame";
import { GamePage } from "./GamePage";
import { t } from "./messages";
import { PlayersField } from "./SetupFields";
import type { Setup } from "./setups";
import { Waiting } from "./Waiting";

/** The wait has an address of its own, so a reload keeps the player's place and Back gives it up. */
export default function QueuePage({ game }: { game?: string }) {
  if ("waiting" in useLocation().query) return <Waiting />;
  return <GamePage named={game} title={t.ratedTitle} content={QueueForm} />;
}

function QueueForm({ game }: { game: Game }) {
  const [setup, setSetup] = useState<Setup>({ players: game.defaultPlayers, options: {} });
  const [withBots, setWithBots] = useState(true);
  const { route } = useLocation();
  const join = useAction(async () => {
    const { players } = setup;
    await client(QueueService).joinQueue({ game: game.id, players, noBots: !withBots });
    lastGame.value = game.id;
    route(`/queue/${game.id}?waiting`);
  });
  return (
    <Form onSubmit={join.run}>
      <p>{t.ratedText}</p>
      <PlayersField game={game} setup={setup} onChange={setSetup} />
      <Switch label={t.fillWithBots} hint={t.fillHint} value={withBots} onValue={setWithBots} />
      <Actions>
        <Button type="submit" kind="main" wide busy={join.busy}>
          {t.find}
        </Button>
      </Actions>
    </Form>
  );
}
