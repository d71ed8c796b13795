// Your bot is these two functions. Each must return one entry of `legal`.
//
// turn.view is all that your seat knows; proto/bot.proto explains every field. A card is its rank
// and then its suit: "QS" is the queen of spades. Whatever you print goes to your log.
import type { Choice, Turn } from "./turn";

/** Called when you are the declarer. */
export function chooseContract(turn: Turn, legal: Choice[]): Choice {
  const length = (suit: string) => turn.view.hand.filter((card) => card[1] === suit).length;
  const longTrump = legal.find((choice) => length(choice.trump) >= 5);
  return longTrump ?? legal[Math.floor(turn.random() * legal.length)];
}

/** Called on your turn. This one plays high when there are trumps, and else low. */
export function playCard(turn: Turn, legal: string[]): string {
  const lowToHigh = [...legal].sort((a, b) => rank(a) - rank(b));
  return turn.view.choice?.trump ? lowToHigh[lowToHigh.length - 1] : lowToHigh[0];
}

function rank(card: string): number {
  return "23456789TJQKA".indexOf(card[0]);
}
