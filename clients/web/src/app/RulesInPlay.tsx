import type { TableSettings } from "@api/table_pb";
import { getRulesInPlay } from "../api/games";
import { useLoad } from "../ui";
import { Pending } from "./Notice";
import "./RulesInPlay.css";

/** One table's house rules, in the server's words. */
export function RulesInPlay({ title, settings }: { title: string; settings: TableSettings }) {
  const { game, players, options } = settings;
  const rules = useLoad(() => getRulesInPlay(settings), [game, players, JSON.stringify(options)]);
  if (!rules.value) return <Pending {...rules} />;
  if (!rules.value.length) return null;
  return (
    <section class="rules-in-play">
      <h3>{title}</h3>
      <ul>
        {rules.value.map((rule) => (
          <li key={rule}>{rule}</li>
        ))}
      </ul>
    </section>
  );
}
