import type { Game } from "@api/games_pb";
import { LobbyService } from "@api/lobbies_pb";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { client } from "../../api";
import { Actions } from "../../app/Page";
import { Button, Form, useAction } from "../../ui";
import { useNameOffer } from "../useNameOffer";
import { GamePage } from "./GamePage";
import { t } from "./messages";
import { HostFields, HouseRules, PlayersField } from "./SetupFields";
import { savedSetup, saveSetup, settingsOf } from "./setups";

export default function HostPage({ game }: { game?: string }) {
  return <GamePage named={game} title={t.hostTitle} content={HostForm} />;
}

function HostForm({ game }: { game: Game }) {
  const [setup, setSetup] = useState(() => savedSetup("friends", game));
  const { route } = useLocation();
  const name = useNameOffer();
  const open = useAction(async () => {
    if (!(await name.save())) return;
    const { lobby } = await client(LobbyService).createLobby({ settings: settingsOf(game, setup) });
    saveSetup("friends", game, setup);
    route(`/join/${lobby?.code}`);
  });
  const fields = { game, setup, onChange: setSetup };
  return (
    <Form onSubmit={open.run}>
      {name.field}
      <PlayersField {...fields} />
      <HouseRules {...fields} />
      <HostFields {...fields} />
      <p class="field-hint">{t.hostText}</p>
      <Actions>
        <Button type="submit" kind="main" wide busy={open.busy}>
          {t.open}
        </Button>
      </Actions>
    </Form>
  );
}
