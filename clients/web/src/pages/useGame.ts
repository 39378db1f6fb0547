import type { Game } from "@api/games_pb";
import { getGame, listGames } from "../api";
import { stored } from "../storage";
import { useLoad } from "../ui";

/** The game that this browser last set up. */
export const lastGame = stored("last-game", "");

export function usualGame(games: readonly Game[]): Game | undefined {
  return games.find((game) => game.id === lastGame.value) ?? games[0];
}

/** The game that an address names, or the usual one if it names none; and all the games. */
export function useGame(named: string | undefined) {
  return useLoad(async () => {
    const games = await listGames();
    const listed = named ? games.find((game) => game.id === named) : usualGame(games);
    // The server also knows a game by its name, and says why it doesn't know one.
    const game = listed ?? (await getGame(named ?? "")).game;
    return game && { game, games };
  }, [named]);
}
