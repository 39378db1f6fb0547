import { type Game, GameService, type GetGameResponse } from "@api/games_pb";
import type { TableSettings } from "@api/table_pb";
import { createClient } from "@connectrpc/connect";
import { language } from "../i18n";
import { anonymous } from "./transport";

const gameService = createClient(GameService, anonymous);

/** Keeps each answer, by language and argument. A failure is not kept. */
function cached<T>(load: (key: string) => Promise<T>): (key?: string) => Promise<T> {
  const answers = new Map<string, Promise<T>>();
  return (key = "") => {
    const entry = `${language.peek()} ${key}`;
    let answer = answers.get(entry);
    if (!answer) {
      answer = load(key);
      answers.set(entry, answer);
      answer.catch(() => answers.delete(entry));
    }
    return answer;
  };
}

export const listGames = cached(async () => {
  const games: Game[] = [];
  let pageToken = "";
  do {
    const page = await gameService.listGames({ pageToken });
    games.push(...page.games);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return games;
});

/** A game and its rules page. */
export const getGame: (id: string) => Promise<GetGameResponse> = cached((game) =>
  gameService.getGame({ game }),
);

export async function getRulesInPlay({ game, players, options }: TableSettings) {
  return (await gameService.getGame({ game, players, options })).rulesInPlay;
}

export const listBotLevels = cached((game) => gameService.listBotLevels({ game }));
