import { messages } from "../i18n";

export const t = messages(
  {
    close: "Close",
    cancel: "Cancel",
    loading: "Loading…",
    tryAgain: "Try again",
  },
  {
    close: "關閉",
    cancel: "取消",
    loading: "載入中…",
    tryAgain: "再試一次",
  },
);
