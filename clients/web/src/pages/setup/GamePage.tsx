import type { Game } from "@api/games_pb";
import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { PendingPage } from "../../app/Notice";
import { Page } from "../../app/Page";
import { Row, Rows } from "../../app/Rows";
import { Button, Icon, type IconName, Sheet } from "../../ui";
import { t as shared } from "../messages";
import { useGame } from "../useGame";
import { seatRange } from "../wording";
import { t } from "./messages";
import "./GamePage.css";

interface Props {
  /** The game, as the address names it. */
  named: string | undefined;
  title: (game: string) => string;
  content: ComponentType<{ game: Game }>;
}

/** What the pages about one game share: its name, and links between them. */
export function GamePage({ named, title, content: Content }: Props) {
  const loading = useGame(named);
  const section = useLocation().path.split("/")[1];
  if (!loading.value) return <PendingPage {...loading} />;

  const { game, games } = loading.value;
  const tab = (to: string, icon: IconName, label: string) => (
    <a href={`/${to}/${game.id}`} aria-current={to === section ? "page" : undefined}>
      <Icon name={icon} />
      {label}
    </a>
  );
  return (
    <Page title={title(game.name)}>
      <div class="game-head">
        <h1>{game.name}</h1>
        <OtherGames games={games} section={section} />
        <p class="soft">{game.summary}</p>
      </div>
      <nav class="game-ways" aria-label={t.ways}>
        {tab("play", "bot", t.bots)}
        {tab("host", "people", t.friends)}
        {tab("queue", "trophy", t.rated)}
        {tab("rules", "book", t.rules)}
      </nav>
      <Content key={game.id} game={game} />
    </Page>
  );
}

function OtherGames({ games, section }: { games: readonly Game[]; section: string | undefined }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon="down" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {shared.game}
      </Button>
      {isOpen && (
        <Sheet title={t.otherGame} onClose={() => setOpen(false)}>
          <Rows>
            {games.map((game) => (
              <Row
                key={game.id}
                href={`/${section}/${game.id}`}
                onClick={() => setOpen(false)}
                badge={game.id.charAt(0).toUpperCase()}
                title={game.name}
                details={seatRange(game)}
              />
            ))}
          </Rows>
        </Sheet>
      )}
    </>
  );
}
