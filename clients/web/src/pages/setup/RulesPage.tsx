import type { Game } from "@api/games_pb";
import { getGame } from "../../api";
import { Pending } from "../../app/Notice";
import { useLoad } from "../../ui";
import { Markdown } from "../../ui/Markdown";
import { GamePage } from "./GamePage";
import { t } from "./messages";

export default function RulesPage({ game }: { game?: string }) {
  return <GamePage named={game} title={t.rulesOf} content={Rules} />;
}

function Rules({ game }: { game: Game }) {
  const rules = useLoad(() => getGame(game.id), [game.id]);
  return rules.value ? <Markdown text={rules.value.rulesPage} /> : <Pending {...rules} />;
}
