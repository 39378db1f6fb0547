import type { GuideText } from ".";

export const end320: GuideText = {
  steps: [
    [
      "Bet that your six cards will score the most. Your points are always shown above your hand.",
      "押注你的六張牌分數最高。你的分數會一直顯示在手牌上方。",
    ],
    [
      "Cards add up, pictures count 10, and each ace or joker doubles the sum.",
      "牌的點數相加，人頭牌算 10，每張 A 或鬼牌讓總和加倍。",
    ],
    [
      "Each round, bet as in poker, then swap cards. To swap several, tap a red, even or picture card first.",
      "每一輪先像撲克那樣下注，再換牌。想換多張，要先點一張紅色、偶數或人頭牌。",
    ],
    [
      "After the last round, the best hand takes the pot. Most chips wins the match.",
      "最後一輪結束後，分數最高的人贏得底池。籌碼最多的人贏得比賽。",
    ],
  ],
  tables: [
    {
      title: ["What cards are worth", "牌的分值"],
      rows: [
        ["Numbers: their number", "數字牌：照點數", "2C 7D 10S"],
        [
          "Pictures, and an 8 beside a scoring card: 10",
          "人頭牌，以及附在得分牌上的 8：10 分",
          "JH QS KD 8C",
        ],
        ["Ace: doubles the hand", "A：整手加倍", "AS"],
        ["Joker: doubles, or scores 10", "鬼牌：加倍，或算 10 分", "JK"],
        ["The top discard is added to every hand.", "棄牌堆最上面的牌，會加進每個人的分數。"],
      ],
    },
    {
      title: ["Examples", "範例"],
      rows: [
        ["37 × 2 = 74", "37 × 2 = 74", "AD QC 7D 6C 4H 8S"],
        ["20 × 16 = 320", "20 × 16 = 320", "AS AH AC AD 10S 8H"],
      ],
    },
    {
      title: ["Swapping", "換牌"],
      rows: [
        [
          "Any one card, or several if the first is not a black ace, 3, 5, 7 or 9.",
          "可換任意一張；第一張不是黑色的 A、3、5、7、9 時，可換多張。",
        ],
        [
          "A 5 or a joker may instead turn up a new add-on card.",
          "也可以打出 5 或鬼牌，翻開新的加分牌。",
          "5S JK",
        ],
      ],
    },
  ],
};
