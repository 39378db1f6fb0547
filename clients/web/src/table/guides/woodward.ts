import type { GuideText } from ".";

export const woodward: GuideText = {
  steps: [
    [
      "Each of five rounds has a contract of sets and runs to collect. Every 2 is wild.",
      "五局各有一份定約，要湊齊指定的刻子和順子。每張 2 都是百搭。",
    ],
    [
      "On your turn, draw or take the discard. Lay down the contract once you hold it all, and end by discarding.",
      "輪到你時，摸牌或撿棄牌。湊齊定約就可以落牌，最後打出一張。",
    ],
    [
      "Once down, add cards to anyone's melds: tap a card, then a glowing meld. You may also buy discards out of turn.",
      "落牌之後，可以把牌貼到任何人的牌組：先點牌，再點發亮的牌組。沒輪到你時也可以買棄牌。",
    ],
    [
      "The first with no cards wins the round. Cards left count against you, and the lowest total wins.",
      "最先出完牌的人贏得這一局。剩下的牌要計分，總分最低的人獲勝。",
    ],
  ],
  tables: [
    {
      title: ["Melds", "牌組"],
      rows: [
        ["Set: three of a rank", "刻子：三張同點數", "9S 9S 9D"],
        [
          "Run: four in a row in one suit, low to high. The ace is low.",
          "順子：同花色連續四張，由小到大。A 最小。",
          "5H 6H 7H 8H",
        ],
        ["Every 2 is wild.", "每張 2 都是百搭。", "AH 2C 3H 4H"],
      ],
    },
    {
      title: ["Contracts", "定約"],
      rows: [
        ["Round 1: two sets", "第 1 局：兩個刻子"],
        ["Round 2: one set and one run", "第 2 局：一個刻子和一個順子"],
        ["Round 3: two runs", "第 3 局：兩個順子"],
        ["Round 4: three sets", "第 4 局：三個刻子"],
        ["Round 5: two sets and one run", "第 5 局：兩個刻子和一個順子"],
      ],
    },
    {
      title: ["Cards left in your hand", "剩牌的分數"],
      rows: [
        [
          "A 2 costs 0, ace to 10 cost 1, a jack 2, a queen 3 and a king 4.",
          "2 算 0 分，A 至 10 算 1 分，J 算 2 分，Q 算 3 分，K 算 4 分。",
        ],
      ],
    },
  ],
};
