package bot;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import king.Card;
import king.Hand;
import king.v1.Choice;

/**
 * A bot that searches: it tries each move on many guesses at the hidden cards.
 *
 * <p>A sample deals the unseen cards so that they agree with all that was played, and {@code
 * rollout} finishes that hand. Better habits there make a stronger bot, and so do more guesses.
 */
final class Strategy {
  // The work is counted in guesses and not in time, so that games repeat exactly.
  private static final int GUESSES = 60;

  /** Called when you are the declarer. */
  Choice chooseContract(Turn turn, List<Choice> legal) {
    return best(legal, choice -> gain(turn, choice));
  }

  /** Called on your turn. Every card meets the same guesses, so luck cancels out. */
  String playCard(Turn turn, List<String> legal) {
    List<Hand> guesses = Stream.generate(turn::sampleApproximate).limit(GUESSES).toList();
    return best(Card.listOf(legal), card -> points(guesses, card, turn.seat())).toString();
  }

  private static double gain(Turn turn, Choice choice) {
    double gain = 0;
    for (int count = 0; count < GUESSES; count++) {
      Hand hand = turn.sampleApproximate(choice);
      // A penalty that you pass over is played later, so compare with an equal share.
      // Hands that pay are few: keep them for cards that take well over a quarter.
      double total = hand.contract().total();
      if (hand.voidReason() == null) {
        gain += rollout(hand)[turn.seat()] - Math.max(total / 4, total / 3);
      }
    }
    return gain;
  }

  private static int points(List<Hand> guesses, Card card, int seat) {
    int points = 0;
    for (Hand guess : guesses) {
      Hand hand = guess.clone();
      hand.play(card);
      points += rollout(hand)[seat];
    }
    return points;
  }

  private static int[] rollout(Hand hand) {
    while (!hand.isOver()) {
      hand.play(best(hand.legal(), card -> merit(hand, card)));
    }
    return hand.points();
  }

  /**
   * Each seat wants the trick if the contract pays, and else wants to lose it. It plays its biggest
   * card that does so, or else its smallest. A card that scores is big.
   */
  private static int merit(Hand hand, Card card) {
    boolean pays = hand.contract().total() > 0;
    int size = card.rank() + (hand.contract().cardPoints(card) != 0 ? Card.ACE : 0);
    return hand.wouldWin(card) == pays ? size : -size;
  }

  private static <T> T best(List<T> moves, ToDoubleFunction<T> worth) {
    T best = null;
    double most = Double.NEGATIVE_INFINITY;
    for (T move : moves) {
      double value = worth.applyAsDouble(move);
      if (value > most) {
        best = move;
        most = value;
      }
    }
    return best;
  }
}
