import { OptionKind } from "@api/games_pb";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { getGame } from "../../api/games";
import { changedOptions } from "../../api/options";
import { explain } from "../../api/refusals";
import { RulesInPlay } from "../../app/RulesInPlay";
import { CardRow } from "../../cards/Card";
import { CardText } from "../../cards/CardText";
import { Segments, Sheet, Spinner, useLoad } from "../../ui";
import { type Guide, guideTo } from "../guides";
import { t } from "../messages";
import { capitalised } from "../Said";
import { useSession } from "../session";
import { CloseButton } from "./CloseButton";

type Page = "glance" | "guide" | "rules";

/** A game's ranks or melds, its guide and its rules. A game with no guide has only the rules. */
export function Help({ onClose }: { onClose: () => void }) {
  const game = useSession().game.value;
  const guide = guideTo(game.id);
  const [page, setPage] = useState<Page>(guide ? "glance" : "rules");
  const pages = [
    { value: "glance", label: t.atAGlance },
    { value: "guide", label: t.guide },
    { value: "rules", label: t.fullRules },
  ] as const;
  return (
    <Sheet title={game.name} class="help" onClose={onClose}>
      <div class="stack">
        {guide && <Segments<Page> label={t.show} items={pages} value={page} onValue={setPage} />}
        <HouseRules>
          {guide && page === "glance" && <Glance guide={guide} />}
          {page === "guide" && <Steps guide={guide} />}
          {page === "rules" && <Rules />}
        </HouseRules>
        {page !== "glance" && <Keys />}
      </div>
    </Sheet>
  );
}

/** Shown once, at a player's first table of a game. */
export function FirstGuide({ onClose }: { onClose: () => void }) {
  const game = useSession().game.value;
  const guide = guideTo(game.id);
  return (
    <Sheet
      title={game.name}
      onClose={onClose}
      footer={<CloseButton label={t.startPlaying} onClose={onClose} />}
    >
      <div class="stack">
        <HouseRules>
          <Steps guide={guide} />
          {!guide && <Rules />}
        </HouseRules>
      </div>
    </Sheet>
  );
}

function Steps({ guide }: { guide: Guide | undefined }) {
  return (
    <>
      <ol class="guide-steps">
        {guide?.steps.map((step) => (
          <li key={step}>
            <span>
              <CardText text={step} />
            </span>
          </li>
        ))}
      </ol>
      <p class="soft guide-note">{t.touchHelp}</p>
    </>
  );
}

function Glance({ guide }: { guide: Guide }) {
  return (
    <>
      {guide.tables.map(({ title, rows }) => (
        <section key={title} class="glance">
          <h3>{title}</h3>
          <ul>
            {rows.map(([words, cards]) => (
              <li key={words}>
                <span>
                  <CardText text={words} />
                </span>
                {cards && <CardRow cards={cards.split(" ")} corners />}
              </li>
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}

function Rules() {
  const { id } = useSession().game.value;
  const { value, error } = useLoad(
    () => Promise.all([import("../../ui/Markdown"), getGame(id)]),
    [id],
  );
  if (error) return <p role="alert">{explain(error)}</p>;
  if (!value) return <Spinner />;
  const [{ Markdown }, { rulesPage }] = value;
  return <Markdown text={rulesPage} />;
}

/**
 * The table's own rules, if they aren't those that the guide describes. They come first where more
 * than a number has changed, since the guide may then be wrong.
 */
function HouseRules({ children }: { children: ComponentChildren }) {
  const session = useSession();
  const game = session.game.value;
  const settings = session.update.value?.table?.settings;
  const chosen = changedOptions(game, settings?.options ?? {});
  const changed = game.options.filter(({ name, defaultValue }) => defaultValue && name in chosen);
  const rules = settings && changed.length > 0 && (
    <RulesInPlay title={t.houseRules} settings={settings} />
  );
  const comeFirst = changed.some(({ kind }) => kind !== OptionKind.NUMBER);
  return (
    <>
      {comeFirst && rules}
      {comeFirst && <p class="soft">{t.standardBelow}</p>}
      {children}
      {!comeFirst && rules}
    </>
  );
}

function Keys() {
  const verbs = useSession().game.value.verbs.filter((verb) => verb.key);
  return (
    <section class="glance">
      <h3>{t.keys}</h3>
      <p class="soft guide-note">{t.keysHelp}</p>
      <ul>
        {verbs.map(({ name, key, meaning }) => (
          <li key={name}>
            <span>
              <CardText text={capitalised(meaning)} />
            </span>
            <kbd>{key}</kbd>
          </li>
        ))}
      </ul>
    </section>
  );
}
