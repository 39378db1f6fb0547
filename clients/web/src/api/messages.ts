import { messages } from "../i18n";

export const t = messages(
  {
    unreachable: "The server can’t be reached. Check your connection, and try again.",
    loginNeeded: "You need a password to go on.",
    unexpected: "Something went wrong. Please try again.",
  },
  {
    unreachable: "無法連接伺服器。請檢查網路，然後再試一次。",
    loginNeeded: "需要密碼才能繼續。",
    unexpected: "發生錯誤，請再試一次。",
  },
);
