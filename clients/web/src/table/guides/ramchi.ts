import type { GuideText } from ".";

export const ramchi: GuideText = {
  steps: [
    [
      "Split your 17 cards into up to five combinations of three. Tap three cards to fill each group.",
      "把 17 張牌分成最多五組，每組三張。點三張牌就能填滿一組。",
    ],
    [
      "Everyone then shows them, strongest first, whatever order you made them in.",
      "之後大家由強到弱逐組亮牌，與你排的先後無關。",
    ],
    [
      "Round 1 wins 1 chip from each opponent, and round 5 wins 5. So five fair groups often beat two fine ones.",
      "第 1 輪向每位對手贏 1 枚籌碼，第 5 輪贏 5 枚。所以五組普通的牌常勝過兩組好牌。",
    ],
    [
      "Before that, 2D may be swapped for the face-up card, and four of a kind wins the deal outright. Most chips wins.",
      "在這之前，2D 可以換桌上的明牌；拿到四條則直接贏得這一局。籌碼最多的人獲勝。",
    ],
  ],
  tables: [
    {
      title: ["Combinations, strongest first", "牌型，由強到弱"],
      rows: [
        ["Three of a kind", "三條", "9D 9C 9S"],
        ["Straight flush", "同花順", "7H 8H 9H"],
        ["Straight", "順子", "7H 8H 9C"],
        ["Flush", "同花", "4H 9H KH"],
        ["Unrelated: three ranks and three suits", "散牌：三種點數、三種花色", "4H 9C KS"],
        [
          "A pair, or two of a suit outside a straight, is no combination.",
          "對子，或不成順子而有兩張同花色，都不成牌型。",
        ],
      ],
    },
    {
      title: ["Straights, strongest first", "順子，由強到弱"],
      rows: [
        ["The best", "最大", "AS 2H 3C"],
        ["The Ramchi", "Ramchi", "2H 3C 5D"],
        ["Then from here down to 4 3 2", "接著由此往下，直到 4 3 2", "AS KH QC"],
      ],
    },
  ],
};
