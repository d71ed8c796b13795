// A bot that searches: it tries each move on many guesses at the hidden cards.
//
// A sample deals the unseen cards so that they agree with all that was played, and `rollout`
// finishes that hand. Better habits there make a stronger bot, and so do more guesses.
import { ACE, rankOf } from "./king/cards";
import type { Hand } from "./king/hand";
import type { Card, Choice, Turn } from "./turn";

// The work is counted in guesses and not in time, so that games repeat exactly.
const GUESSES = 40;

/** Called when you are the declarer. */
export function chooseContract(turn: Turn, legal: Choice[]): Choice {
  return best(legal, (choice) => {
    let gain = 0;
    for (let count = 0; count < GUESSES; count++) {
      const hand = turn.sample({ choice, approximate: true });
      // A penalty that you pass over is played later, so compare with an equal share.
      // Hands that pay are few: keep them for cards that take well over a quarter.
      const { total } = hand.contract;
      if (!hand.void) gain += rollout(hand)[turn.seat] - Math.max(total / 4, total / 3);
    }
    return gain;
  });
}

/** Called on your turn. Every card meets the same guesses, so luck cancels out. */
export function playCard(turn: Turn, legal: Card[]): Card {
  const guesses = Array.from({ length: GUESSES }, () => turn.sample({ approximate: true }));
  return best(legal, (card) => {
    let points = 0;
    for (const guess of guesses) {
      const hand = guess.clone();
      hand.play(card);
      points += rollout(hand)[turn.seat];
    }
    return points;
  });
}

/**
 * Plays to the end. Each seat wants the trick if the contract pays, and else wants to lose it. It
 * plays its biggest card that does so, or else its smallest. A card that scores is big.
 */
function rollout(hand: Hand): number[] {
  const { cardPoints, total } = hand.contract;
  const pays = total > 0;
  const merit = (card: Card) => {
    const size = rankOf(card) + (cardPoints.has(card) ? ACE : 0);
    return hand.wouldWin(card) === pays ? size : -size;
  };
  while (!hand.over) hand.play(best(hand.legal(), merit));
  return hand.points;
}

function best<T>(moves: readonly T[], worth: (move: T) => number): T {
  const worths = moves.map(worth);
  return moves[worths.indexOf(Math.max(...worths))];
}
