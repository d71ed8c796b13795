package bot;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import king.v1.Choice;

/**
 * Your bot is these two methods. Each must return one entry of {@code legal}.
 *
 * <p>{@code turn.view()} is all that your seat knows; proto/bot.proto explains every field. A card
 * is its rank and then its suit: "QS" is the queen of spades. Whatever you print goes to your log.
 */
final class Strategy {
  private static final Comparator<String> BY_RANK =
      Comparator.comparingInt(card -> "23456789TJQKA".indexOf(card.charAt(0)));

  /** Called when you are the declarer. */
  Choice chooseContract(Turn turn, List<Choice> legal) {
    for (Choice choice : legal) {
      int trumps = 0;
      for (String card : turn.view().getHandList()) {
        if (card.substring(1).equals(choice.getTrump())) {
          trumps++;
        }
      }
      if (trumps >= 5) {
        return choice;
      }
    }
    return legal.get(turn.rng().nextInt(legal.size()));
  }

  /** Called on your turn. This one plays high when there are trumps, and else low. */
  String playCard(Turn turn, List<String> legal) {
    boolean hasTrumps = !turn.view().getChoice().getTrump().isEmpty();
    return hasTrumps ? Collections.max(legal, BY_RANK) : Collections.min(legal, BY_RANK);
  }
}
