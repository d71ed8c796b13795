// Your bot is these two functions. Each must return one entry of `legal`.
//
// turn.view is all that your seat knows; proto/bot.proto explains every field, and README.md shows
// what else `turn` can tell you. A card is its rank and then its suit: "QS" is the queen of spades.
// Whatever you print goes to your log.
import { compare, suitOf } from "./king/cards";
import type { Card, Choice, Turn } from "./turn";

/** Called when you are the declarer. */
export function chooseContract(turn: Turn, legal: Choice[]): Choice {
  const length = (suit: string) => turn.hand.filter((card) => suitOf(card) === suit).length;
  const longTrump = legal.find((choice) => length(choice.trump) >= 5);
  return longTrump ?? legal[Math.floor(turn.random() * legal.length)];
}

/** Called on your turn. This one plays high when the contract pays, and else low. */
export function playCard(turn: Turn, legal: Card[]): Card {
  const lowToHigh = [...legal].sort(compare);
  return turn.contract!.total > 0 ? lowToHigh[lowToHigh.length - 1] : lowToHigh[0];
}
