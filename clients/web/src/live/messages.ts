import { messages } from "../i18n";

export const t = messages(
  {
    yourTurn: "Your turn",
    matchOver: "Match over",
    notify: "Notify me of my turn",
    notifyHint: "While this tab is in the background.",
    notifyBlocked: "Your browser’s settings block notifications from this site.",
    rematch: "Play again",
    acceptRematch: "Join the rematch",
    wantsRematch: (names: string, count: number) =>
      `${names} ${count === 1 ? "wants" : "want"} to play again.`,
    replay: "Replay",
    noTable: "No such table",
    noTableText: "Its address may be mistyped, or the match is no longer kept.",
    cannotOpen: "This table can’t be opened",
    tryAgain: "Try again",
    opening: "Opening the table",
    stillTrying: "The server can’t be reached. Still trying…",
  },
  {
    yourTurn: "輪到你",
    matchOver: "比賽結束",
    notify: "輪到我時通知我",
    notifyHint: "在此分頁位於背景時。",
    notifyBlocked: "你的瀏覽器設定封鎖了本網站的通知。",
    rematch: "再來一場",
    acceptRematch: "加入下一場",
    wantsRematch: (names) => `${names} 想再來一場。`,
    replay: "重播",
    noTable: "找不到這張牌桌",
    noTableText: "網址可能有誤，或這場比賽已不再保存。",
    cannotOpen: "無法開啟這張牌桌",
    tryAgain: "再試一次",
    opening: "正在開啟牌桌",
    stillTrying: "無法連接伺服器，仍在嘗試…",
  },
);
