import { messages, plural } from "../../i18n";

export const t = messages(
  {
    noSuchPlayer: "There is no such player",
    noSuchPlayerText: "The address may be mistyped, or the account may have been deleted.",
    own: "Others see only your public matches here.",
    publicOnly: "Only public matches are shown.",
    nothingYet: "There are no finished matches to show yet.",
    results: "Results",
    matches: "Matches",
    wins: "Wins",
    meanPlace: "Avg. place",
    meanTotal: "Avg. total",
    rating: "Rating",
    ratingAt: (game: string) => `Rating at ${game}`,
    plot: (matches: number, first: number, last: number, best: number) =>
      `Over ${plural(matches, "rated match", "rated matches")}, from ${first} to ${last}. The highest shown is ${best}.`,
    opponents: "Against each opponent",
    noOpponents: "No opponents yet.",
    record: (wins: number, losses: number, ties: number) =>
      `${wins} ahead, ${losses} behind${ties ? `, ${ties} level` : ""}`,
    bots: (level: string) => `Bots: ${level}`,
  },
  {
    noSuchPlayer: "找不到這位玩家",
    noSuchPlayerText: "網址可能有誤，或帳戶已被刪除。",
    own: "其他人在這裡只會看到你的公開比賽。",
    publicOnly: "只顯示公開比賽。",
    nothingYet: "還沒有可顯示的已完成比賽。",
    results: "戰績",
    matches: "比賽",
    wins: "勝場",
    meanPlace: "平均名次",
    meanTotal: "平均總計",
    rating: "積分",
    ratingAt: (game) => `${game}積分`,
    plot: (matches, first, last, best) =>
      `${matches} 場積分賽，由 ${first} 到 ${last}，圖中最高為 ${best}。`,
    opponents: "對戰紀錄",
    noOpponents: "還沒有對手。",
    record: (wins, losses, ties) => `${wins} 勝 ${losses} 負${ties ? ` ${ties} 和` : ""}`,
    bots: (level) => `電腦：${level}`,
  },
);
