import type { GuideText } from ".";

export const bigTwo: GuideText = {
  steps: [
    [
      "Be the first to play all your cards. The 3 is lowest and the 2 is highest.",
      "最先出完手牌的人獲勝。3 最小，2 最大。",
    ],
    [
      "The leader plays a single, a pair, a triple or a five-card play, such as a run or a full house.",
      "先出的人可出單張、對子、三條，或順子、葫蘆等五張牌型。",
    ],
    [
      "On your turn, beat the last play with the same number of cards, or pass. When all the others pass, you lead.",
      "輪到你時，用相同張數壓過上一手，或者過。其他人都過，就由你先出。",
    ],
    [
      "Each card left in your hand costs a point. The lowest total wins.",
      "手上每剩一張牌記一分，總分最低的人獲勝。",
    ],
  ],
  tables: [
    {
      title: ["Low to high", "由小到大"],
      rows: [
        ["Ranks", "點數", "3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS 2S"],
        ["Suits", "花色", "9D 9C 9H 9S"],
      ],
    },
    {
      title: ["Five-card plays, weakest first", "五張牌型，由弱到強"],
      rows: [
        [
          "Run: by its highest card. It may turn the corner.",
          "順子：比最大的一張，可以頭尾相接。",
          "5D 6S 7H 8H 9C",
        ],
        ["Flush: by suit, then by cards", "同花：先比花色，再比點數", "4H 7H 9H JH KH"],
        ["Full house: by the triple", "葫蘆：比三條", "9D 9C 9S 4D 4H"],
        ["Four of a kind, with any card", "四條，加任意一張", "9D 9C 9H 9S 4D"],
        ["Running flush", "同花順", "5H 6H 7H 8H 9H"],
      ],
    },
  ],
};
