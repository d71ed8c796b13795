package bot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import king.Card;
import king.Contract;
import king.Hand;
import king.v1.Choice;

/** Answers the questions of exam.py with the kit's package. */
final class Probe {
  static String answer(Turn turn, String question, List<String> words) {
    return switch (question) {
      case "view" -> helpers(turn);
      case "hand" -> replay(turn, words);
      case "sample" -> samples(turn, Integer.parseInt(words.get(0)), choiceOf(words.get(1)));
      default -> search(turn, words);
    };
  }

  private static String helpers(Turn turn) {
    if (fails(turn::sample) == turn.canSimulate()) {
      return "sample and canSimulate disagree";
    }
    var outOf = new ArrayList<String>();
    for (int seat = 0; seat < 4; seat++) {
      var suits = turn.outOf(seat);
      outOf.add(suits.isEmpty() ? "-" : suits.toString().replaceAll("\\W", ""));
    }
    var best = turn.winning();
    return line("exact", turn.canSimulate() ? 1 : 0)
        + line("unseen", turn.unseen())
        + line("out_of", outOf)
        + line("winning", best == null ? List.of() : List.of(best.seat(), best.card()))
        + line("would_win", turn.hand().stream().filter(turn::wouldWin).toList());
  }

  private static String replay(Turn turn, List<String> words) {
    var cards = Card.listOf(words.subList(3, words.size()));
    var contract = new Contract(turn.rules(), choiceOf(words.get(0)));
    int size = contract.tricks();
    var deal = IntStream.range(0, 4).mapToObj(s -> cards.subList(s * size, (s + 1) * size));
    var hand = Hand.of(contract, deal.toList(), Integer.parseInt(words.get(2)));
    var text = new StringBuilder();
    for (Card card : cards.subList(4 * size, cards.size())) {
      var barred = hand.cards(hand.toPlay());
      barred.removeAll(hand.legal());
      if (!barred.isEmpty() && !fails(() -> hand.play(barred.get(0)))) {
        return barred.get(0) + " was not refused";
      }
      text.append(line("legal", hand.toPlay(), hand.legal()));
      hand.play(card);
    }
    String reason = hand.voidReason() == null ? "-" : hand.voidReason();
    return text + (hand.isOver() ? line("end", reason, hand.scores()) : "");
  }

  private static String samples(Turn turn, int count, Choice choice) {
    var text = new StringBuilder();
    while (count-- > 0) {
      Hand hand = turn.sampleApproximate(choice);
      int[] scores = hand.clone().playout(turn.rng());
      text.append(
          line(hand.toPlay(), scores, hand.cards(0), hand.cards(1), hand.cards(2), hand.cards(3)));
    }
    return text.toString();
  }

  private static String search(Turn turn, List<String> words) {
    if (turn.contract() != null) {
      return new Search().playCard(turn, words);
    }
    var legal = words.stream().map(Probe::choiceOf).toList();
    return words.get(legal.indexOf(new Search().chooseContract(turn, legal)));
  }

  private static boolean fails(Runnable attempt) {
    try {
      attempt.run();
      return false;
    } catch (IllegalArgumentException | IllegalStateException refusal) {
      return true;
    }
  }

  private static Choice choiceOf(String word) {
    String[] parts = word.split(":");
    return Choice.newBuilder().setContract(parts[0]).setTrump(parts.length > 1 ? parts[1] : "").build();
  }

  private static String line(Object... words) {
    return Arrays.deepToString(words).replace("[", "").replace("]", "").replace(",", "") + "\n";
  }
}
