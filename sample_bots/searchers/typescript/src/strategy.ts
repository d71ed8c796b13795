// Tries each move on many guesses at the hidden cards, and takes the best on average.
import type { Card, Choice, Turn } from "./turn";

// The work is counted in guesses and not in time, so that games repeat exactly.
const GUESSES = 100;

/** Called when you are the declarer. */
export function chooseContract(turn: Turn, legal: Choice[]): Choice {
  const totals = legal.map(() => 0);
  for (const [index, choice] of legal.entries()) {
    for (let count = 0; count < GUESSES; count++) {
      const hand = turn.sample({ choice, approximate: true });
      const scores = hand.playout(turn.random);
      // Points above an equal share, since a penalty that is passed over is played later anyway.
      if (!hand.void) totals[index] += scores[turn.seat] - hand.contract.total / 4;
    }
  }
  return legal[totals.indexOf(Math.max(...totals))];
}

/** Called on your turn. */
export function playCard(turn: Turn, legal: Card[]): Card {
  const totals = legal.map(() => 0);
  for (let count = 0; count < GUESSES; count++) {
    const guess = turn.sample({ approximate: true });
    for (const [index, card] of legal.entries()) {
      const hand = guess.clone();
      hand.play(card);
      totals[index] += hand.playout(turn.random)[turn.seat];
    }
  }
  return legal[totals.indexOf(Math.max(...totals))];
}
