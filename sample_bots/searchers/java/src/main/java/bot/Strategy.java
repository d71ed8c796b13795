package bot;

import java.util.List;
import king.Card;
import king.Hand;
import king.v1.Choice;

/** Tries each move on many guesses at the hidden cards, and takes the best on average. */
final class Strategy {
  // The work is counted in guesses and not in time, so that games repeat exactly.
  private static final int GUESSES = 200;

  /** Called when you are the declarer. */
  Choice chooseContract(Turn turn, List<Choice> legal) {
    double[] totals = new double[legal.size()];
    for (int i = 0; i < legal.size(); i++) {
      for (int count = 0; count < GUESSES; count++) {
        Hand hand = turn.sampleApproximate(legal.get(i));
        int[] scores = hand.playout(turn.rng());
        // Points above an equal share, since a penalty that is passed over is played later anyway.
        if (hand.voidReason() == null) {
          totals[i] += scores[turn.seat()] - hand.contract().total() / 4.0;
        }
      }
    }
    return best(legal, totals);
  }

  /** Called on your turn. */
  String playCard(Turn turn, List<String> legal) {
    List<Card> cards = Card.listOf(legal);
    double[] totals = new double[cards.size()];
    for (int count = 0; count < GUESSES; count++) {
      Hand guess = turn.sampleApproximate();
      for (int i = 0; i < cards.size(); i++) {
        Hand hand = guess.clone();
        hand.play(cards.get(i));
        totals[i] += hand.playout(turn.rng())[turn.seat()];
      }
    }
    return best(legal, totals);
  }

  private static <T> T best(List<T> moves, double[] totals) {
    int best = 0;
    for (int i = 1; i < totals.length; i++) {
      if (totals[i] > totals[best]) {
        best = i;
      }
    }
    return moves.get(best);
  }
}
