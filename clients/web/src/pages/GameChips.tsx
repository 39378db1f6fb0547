import type { Game } from "@api/games_pb";
import { t } from "./messages";
import "./GameChips.css";

interface Props {
  games: readonly Game[];
  /** A game's id; empty for all games. */
  current: string;
  hrefOf: (game: string) => string;
  offerAll?: boolean;
}

/** Links to the same page for each game. */
export function GameChips({ games, current, hrefOf, offerAll }: Props) {
  const chips = offerAll ? [{ id: "", name: t.allGames }, ...games] : games;
  return (
    <nav class="game-chips" aria-label={t.game}>
      {chips.map(({ id, name }) => (
        <a key={id} href={hrefOf(id)} aria-current={id === current ? "page" : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}
