import { messages, plural } from "../i18n";

/** Words that several pages share. */
export const t = messages(
  {
    game: "Game",
    allGames: "All games",
    players: (count: number) => plural(count, "player"),
    playerRange: (least: number, most: number) => `${least}–${most} players`,
    bots: (count: number) => plural(count, "bot"),
    rated: "Rated",
    with: (names: string) => `With ${names}`,
    yourName: "Your name",
    yourNameHint: "Optional. The others see it at the table.",
    host: "Host a table",
    you: "You",
  },
  {
    game: "遊戲",
    allGames: "所有遊戲",
    players: (count) => `${count} 人`,
    playerRange: (least, most) => `${least}–${most} 人`,
    bots: (count) => `${count} 個電腦玩家`,
    rated: "積分賽",
    with: (names) => `對手：${names}`,
    yourName: "你的名稱",
    yourNameHint: "可以留空。同桌的人會看到這個名稱。",
    host: "開桌邀請朋友",
    you: "你",
  },
);
