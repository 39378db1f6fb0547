import type { Game } from "@api/games_pb";
import { useState } from "preact/hooks";
import { Actions } from "../../app/Page";
import { useGoToSeat } from "../../app/seats";
import { Button, Form, useAction } from "../../ui";
import { BotLevelField } from "./BotLevelField";
import { GamePage } from "./GamePage";
import { t } from "./messages";
import { HouseRules, PlayersField } from "./SetupFields";
import { playBots, savedSetup } from "./setups";

export default function PlayPage({ game }: { game?: string }) {
  return <GamePage named={game} title={t.botsTitle} content={PlayForm} />;
}

function PlayForm({ game }: { game: Game }) {
  const [setup, setSetup] = useState(() => savedSetup("bots", game));
  const goToSeat = useGoToSeat();
  const play = useAction(async () => goToSeat(await playBots(game, setup)));
  const fields = { game, setup, onChange: setSetup };
  return (
    <Form onSubmit={play.run}>
      <BotLevelField
        game={game.id}
        value={setup.botLevel}
        onValue={(botLevel) => setSetup({ ...setup, botLevel })}
      />
      <PlayersField {...fields} />
      <HouseRules {...fields} />
      <Actions>
        <Button type="submit" kind="main" wide busy={play.busy}>
          {t.deal}
        </Button>
      </Actions>
    </Form>
  );
}
