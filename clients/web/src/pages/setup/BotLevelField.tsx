import { listBotLevels } from "../../api/games";
import { Segments, useLoad } from "../../ui";
import { capitalised } from "../wording";
import { t } from "./messages";

interface Props {
  game: string;
  /** Unset for the server's default. */
  value: string | undefined;
  onValue: (level: string) => void;
}

export function BotLevelField({ game, value, onValue }: Props) {
  const bots = useLoad(() => listBotLevels(game), [game]).value;
  const items = bots?.levels.map(({ name, label }) => ({ value: name, label: capitalised(label) }));
  const chosen = items?.find((item) => item.value === value)?.value ?? bots?.defaultLevel ?? "";
  return <Segments label={t.level} items={items ?? []} value={chosen} onValue={onValue} />;
}
