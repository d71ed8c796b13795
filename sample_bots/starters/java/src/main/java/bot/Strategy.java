package bot;

import java.util.Collections;
import java.util.List;
import king.Card;
import king.v1.Choice;

/**
 * Your bot is these two methods. Each must return one entry of {@code legal}.
 *
 * <p>{@code turn.view()} is all that your seat knows; proto/bot.proto explains every field, and
 * README.md shows what else {@code turn} can tell you. A card is its rank and then its suit: "QS"
 * is the queen of spades. Whatever you print goes to your log.
 */
final class Strategy {
  /** Called when you are the declarer. */
  Choice chooseContract(Turn turn, List<Choice> legal) {
    for (Choice choice : legal) {
      int trumps = 0;
      for (Card card : turn.hand()) {
        if (card.suit().toString().equals(choice.getTrump())) {
          trumps++;
        }
      }
      if (trumps >= 5) {
        return choice;
      }
    }
    return legal.get(turn.rng().nextInt(legal.size()));
  }

  /** Called on your turn. This one plays high when the contract pays, and else low. */
  String playCard(Turn turn, List<String> legal) {
    List<Card> cards = Card.listOf(legal);
    Card card = turn.contract().total() > 0 ? Collections.max(cards) : Collections.min(cards);
    return card.toString();
  }
}
