import type { GuideText } from ".";

export const khanhoo: GuideText = {
  steps: [
    [
      "Turn your fifteen cards into melds. Your best melds are found for you, and shown in dashed outlines that only you see.",
      "把十五張牌湊成牌組。系統會替你找出最好的牌組，用虛線框標出，只有你看得到。",
    ],
    [
      "On your turn, draw or take the discard, then discard a card.",
      "輪到你時，摸牌或撿棄牌，再打出一張。",
    ],
    [
      "Out of turn, you may bump a discard that makes a meld, other than a sequence, with two of your cards.",
      "沒輪到你時，若棄牌能和你的兩張牌湊成順子以外的牌組，可以碰。",
    ],
    [
      "Go out when all fifteen are in melds, for 5 more points. Everyone scores their melds, and the first to the target wins.",
      "十五張全部成組就可以胡牌，另加 5 分。每個人都計算自己的牌組，先達到目標分數的人獲勝。",
    ],
  ],
  tables: [
    {
      title: ["Melds and their points", "牌組與分數"],
      rows: [
        ["1 · Sequence: three or more, not clubs", "1 · 順子：三張以上，梅花除外", "4H 5H 6H"],
        ["1 · Aces: three or more", "1 · 三張以上的 A", "AH AH AS"],
        ["2 · Triplet: three suits", "2 · 刻子：三種花色", "6H 6S 6D"],
        ["3 · Royal assembly", "3 · 皇室", "JC QC KC"],
        ["4 · Court meld, with the king", "4 · 宮廷（K）", "KC 9H 9H"],
        ["4 · Court meld, with the queen", "4 · 宮廷（Q）", "QC 8S 8S"],
        ["4 · Court meld, with the jack", "4 · 宮廷（J）", "JC 7D 7D"],
        ["5 · Khanhoo", "5 · 看虎", "AH 2S 3D"],
        [
          "10 · All six of a rank, or all six pictures",
          "10 · 同點數的六張，或六張人頭牌",
          "6H 6H 6S 6S 6D 6D",
        ],
        ["15 · Double khanhoo", "15 · 雙看虎", "AH AH 2S 2S 3D 3D"],
        ["The joker stands for any card.", "鬼牌可以當任何一張牌。", "JK"],
      ],
    },
  ],
};
