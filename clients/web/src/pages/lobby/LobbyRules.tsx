import type { Game } from "@api/games_pb";
import type { Lobby } from "@api/lobbies_pb";
import type { TableSettings } from "@api/table_pb";
import { useState } from "preact/hooks";
import { getGame } from "../../api";
import { changedOptions } from "../../api/options";
import { Pending } from "../../app/Notice";
import { Panel } from "../../app/Page";
import { RulesInPlay } from "../../app/RulesInPlay";
import { Button, Form, Sheet, useAction, useLoad } from "../../ui";
import { t as setupWords } from "../setup/messages";
import { labelOf, valueLabel } from "../setup/OptionField";
import { HostFields, HouseRules, PlayersField } from "../setup/SetupFields";
import { settingsOf, setupOf } from "../setup/setups";
import { duration } from "../wording";
import { allowChanges, lobbies } from "./lobbies";
import { t } from "./messages";

interface Props {
  lobby: Lobby;
  game: Game;
  isHost: boolean;
}

/** How the table differs from a standard one, a line each. */
export function differences(game: Game, settings: TableSettings): string[] {
  const { options, turnSeconds, listed, noHints, watchByCode } = settings;
  const lines = Object.entries(changedOptions(game, options)).map(([name, value]) =>
    setupWords.setting(labelOf(game, name), valueLabel(game, value)),
  );
  if (turnSeconds !== undefined) {
    lines.push(turnSeconds ? setupWords.perMove(duration(turnSeconds)) : setupWords.noClock);
  }
  if (noHints) lines.push(t.noHints);
  if (watchByCode) lines.push(t.watchable);
  return listed ? [...lines, t.public] : lines;
}

export function LobbyRules({ lobby, game, isHost }: Props) {
  const { code, settings } = lobby;
  const [sheet, setSheet] = useState<"rules" | "change">();
  const change = useAction(async () => {
    await allowChanges(lobby);
    setSheet("change");
  });
  if (!settings) return null;
  const lines = differences(game, settings);
  const close = () => setSheet(undefined);
  return (
    <Panel title={t.rules}>
      <ul class="lobby-rules">
        {(lines.length ? lines : [t.standardRules]).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      <div class="invite-ways">
        <Button icon="book" onClick={() => setSheet("rules")}>
          {t.readRules}
        </Button>
        {isHost && (
          <Button busy={change.busy} onClick={() => change.run()}>
            {t.change}
          </Button>
        )}
      </div>
      {sheet === "rules" && <RulesSheet {...{ game, settings }} onClose={close} />}
      {sheet === "change" && <ChangeSheet {...{ code, game, settings }} onClose={close} />}
    </Panel>
  );
}

/** A sheet, not a page, so that the player stays in the lobby and is taken to the table. */
function RulesSheet({ game, settings, onClose }: Omit<ChangeProps, "code">) {
  const rules = useLoad(async () => {
    const [{ Markdown }, page] = await Promise.all([import("../../ui/Markdown"), getGame(game.id)]);
    return <Markdown text={page.rulesPage} />;
  }, [game.id]);
  return (
    <Sheet title={game.name} onClose={onClose}>
      <div class="stack">
        <RulesInPlay title={setupWords.atThisTable} settings={settings} />
        {rules.value ?? <Pending {...rules} />}
      </div>
    </Sheet>
  );
}

interface ChangeProps {
  code: string;
  game: Game;
  settings: TableSettings;
  onClose: () => void;
}

function ChangeSheet({ code, game, settings, onClose }: ChangeProps) {
  const [setup, setSetup] = useState(() => setupOf(game, settings));
  const save = useAction(async () => {
    await lobbies.updateLobby({ code, settings: settingsOf(game, setup) });
    onClose();
  });
  const fields = { game, setup, onChange: setSetup };
  return (
    <Sheet title={t.changeTitle} onClose={onClose}>
      <Form onSubmit={save.run}>
        <PlayersField {...fields} />
        <HouseRules {...fields} />
        <HostFields {...fields} />
        <Button type="submit" kind="main" wide busy={save.busy}>
          {t.save}
        </Button>
      </Form>
    </Sheet>
  );
}
