import { messages, plural } from "../i18n";

export const t = messages(
  {
    checking: "Checking the shuffle…",
    passed: "Shuffle verified",
    unchecked: "Can’t fully check the shuffle",
    failed: "Shuffle NOT verified",
    noRecord: "Can’t check the shuffle",
    tryAgain: "Try again",
    passedMark: "Checked:",
    uncheckedMark: "Not checked:",
    failedMark: "Wrong:",
    intro: "This browser compared the match’s record with what it was shown, using its own code.",
    needsRules:
      "Whether the pack held the right cards and every move was legal takes the rules. To check that too, export the match and run “cardhall verify” on the file.",
    operator: "Whoever runs the server can see every card, and no check can tell if they looked.",

    commitmentKept:
      "The server fixed its secret and the house rules before the deal, and kept them.",
    commitmentSeenLate:
      "The server’s secret fits its commitment, but this browser saw that only after the deal.",
    commitmentBroken: "The server’s secret doesn’t fit the commitment that it showed.",
    otherTable: "The record is another table’s.",
    otherSettings: "The record’s game, seats or house rules are not those that the table showed.",

    randomnessUsed: "This browser’s own randomness went into every shuffle.",
    onlyWatched: "You only watched, so this browser added no randomness.",
    noRandomnessAdded:
      "This browser added no randomness: your seat was taken elsewhere, or after the deal.",
    randomnessLeftOut:
      "This browser’s randomness was left out. Unless you took the seat on another device at the same moment, the server is at fault.",
    strangeRandomness: "The shuffles used randomness that came from no player.",

    ordersRight: (count: number) =>
      `${count === 1 ? "The shuffle is" : `All ${count} shuffles are`} in the order that the secret and the randomness give.`,
    wrongOrder: (deal: number) =>
      `A shuffle in deal ${deal} is not in the order that the secret and the randomness give.`,
    unknownCards: "Some shuffles hold cards that this page doesn’t know.",
    nothingShuffled: "The record has no shuffles.",

    handsRight: (count: number) =>
      `${count === 1 ? "Your hand" : `All ${count} of your hands`} came from the right place in the pack, and the first dealer was drawn fairly.`,
    wrongHand: (deal: number) => `Your hand in deal ${deal} is not the one that the shuffle gives.`,
    wrongDealer: "The first dealer is not the one that the secret and the randomness give.",
    missingShuffle: (deal: number) => `The record lacks a shuffle of deal ${deal}.`,
    dealsMissed: (right: number, missed: number) =>
      `This browser missed ${plural(missed, "deal")}. It checked ${plural(right, "hand")} of yours, and found nothing wrong.`,
    noHands: "This browser saw no hand of yours to check.",
    unknownDealing: "This game doesn’t say how it deals, so your hands can’t be checked.",
    newerRecord: "The record is newer than this page. Reload to check your hands.",
  },
  {
    checking: "正在核對洗牌…",
    passed: "洗牌已核實",
    unchecked: "無法完全核對洗牌",
    failed: "洗牌核對不符",
    noRecord: "無法核對洗牌",
    tryAgain: "再試一次",
    passedMark: "已核對：",
    uncheckedMark: "未核對：",
    failedMark: "不符：",
    intro: "此瀏覽器用自己的程式，把牌譜與它當時所見的逐一比對。",
    needsRules:
      "整副牌是否正確、每一步是否合規，要靠規則才能判斷。如要一併核對，請匯出牌譜，再對檔案執行「cardhall verify」。",
    operator: "伺服器的管理員看得到每一張牌；任何核對都無法得知他們有沒有看。",

    commitmentKept: "伺服器在發牌前已定下金鑰和自訂規則，其後沒有更改。",
    commitmentSeenLate: "伺服器的金鑰與承諾值相符，但此瀏覽器在發牌後才看到承諾值。",
    commitmentBroken: "伺服器的金鑰與它先前公佈的承諾值不符。",
    otherTable: "這份牌譜屬於另一張牌桌。",
    otherSettings: "牌譜中的遊戲、座位或自訂規則，與牌桌所顯示的不同。",

    randomnessUsed: "每次洗牌都混入了此瀏覽器自己的隨機數。",
    onlyWatched: "你只是觀戰，所以此瀏覽器沒有加入隨機數。",
    noRandomnessAdded: "此瀏覽器沒有加入隨機數：你是在別處或在發牌後才入座的。",
    randomnessLeftOut:
      "此瀏覽器的隨機數沒有被採用。除非你同一時間在另一部裝置入座，否則是伺服器有問題。",
    strangeRandomness: "洗牌用了並非來自任何玩家的隨機數。",

    ordersRight: (count) => `全部 ${count} 次洗牌的次序，都與金鑰和隨機數所得出的相同。`,
    wrongOrder: (deal) => `第 ${deal} 局有一次洗牌的次序，與金鑰和隨機數所得出的不同。`,
    unknownCards: "部分洗牌含有本頁不認識的牌。",
    nothingShuffled: "牌譜中沒有任何洗牌。",

    handsRight: (count) => `你的 ${count} 手牌都來自牌疊中正確的位置，首位莊家也是公平抽出的。`,
    wrongHand: (deal) => `你在第 ${deal} 局的手牌，與洗牌所得出的不同。`,
    wrongDealer: "首位莊家與金鑰和隨機數所得出的不同。",
    missingShuffle: (deal) => `牌譜缺少第 ${deal} 局的一次洗牌。`,
    dealsMissed: (right, missed) =>
      `此瀏覽器錯過了 ${missed} 局。它核對了你的 ${right} 手牌，沒有發現問題。`,
    noHands: "此瀏覽器沒有看到你的任何手牌可供核對。",
    unknownDealing: "這個遊戲沒有說明發牌方式，所以無法核對你的手牌。",
    newerRecord: "這份牌譜比本頁新。請重新載入以核對你的手牌。",
  },
);
