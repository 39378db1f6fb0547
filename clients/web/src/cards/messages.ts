import { messages } from "../i18n";

export const t = messages(
  {
    card: (rank: string, suit: string) => `${rank} of ${suit}`,
    joker: "Joker",
    A: "Ace",
    J: "Jack",
    Q: "Queen",
    K: "King",
    C: "clubs",
    D: "diamonds",
    H: "hearts",
    S: "spades",
    standsFor: (wild: string, card: string) => `${wild} as ${card}`,
  },
  {
    card: (rank, suit) => `${suit}${rank}`,
    joker: "鬼牌",
    A: "A",
    J: "J",
    Q: "Q",
    K: "K",
    C: "梅花",
    D: "方塊",
    H: "紅心",
    S: "黑桃",
    standsFor: (wild, card) => `${wild}當作${card}`,
  },
);
