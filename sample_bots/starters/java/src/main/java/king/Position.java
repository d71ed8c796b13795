package king;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import king.v1.Choice;
import king.v1.Ruleset;
import king.v1.View;

/** What one seat knows when it has to decide, and what follows from that. */
public class Position {
  /** One card on the table. */
  public record Play(int seat, Card card) {}

  private final View view;
  private final Ruleset rules;
  private final Random rng;
  private final boolean canSimulate;
  private final Map<Choice, Contract> contracts = new HashMap<>();
  private Sampler sampler;

  public Position(View view, Ruleset rules, Random rng) {
    this.view = view;
    this.rules = rules;
    this.rng = rng;
    canSimulate = Contract.isKing(rules) || Contract.isRussian(rules);
  }

  /** Your cards, the tricks so far, the scores and the clock. */
  public View view() {
    return view;
  }

  /** The contracts and how each one scores. */
  public Ruleset rules() {
    return rules;
  }

  /** Take all your randomness from here, and games repeat exactly. */
  public Random rng() {
    return rng;
  }

  /** Yours. */
  public int seat() {
    return view.getSeat();
  }

  /** The cards that you hold. */
  public List<Card> hand() {
    return Card.listOf(view.getHandList());
  }

  /** What is being played, or null while the contract is being chosen. */
  public Contract contract() {
    return view.hasChoice() ? contractOf(view.getChoice()) : null;
  }

  /** The cards already in the open trick. */
  public List<Play> trick() {
    return typed(view.getCurrentTrickList());
  }

  /** All the cards played in this hand, in order. */
  public List<Play> plays() {
    var plays = new ArrayList<Play>();
    for (var trick : view.getTricksList()) {
      plays.addAll(typed(trick.getPlaysList()));
    }
    plays.addAll(trick());
    return plays;
  }

  /** The play that wins the open trick so far, or null when you lead. */
  public Play winning() {
    Play best = null;
    for (Play play : trick()) {
      if (best == null || play.card().beats(best.card(), contract().trump())) {
        best = play;
      }
    }
    return best;
  }

  /** Whether a card would beat all that is in the trick so far, as any lead does. */
  public boolean wouldWin(Card card) {
    Play best = winning();
    return best == null || card.beats(best.card(), contract().trump());
  }

  /** The cards in the other three hands. */
  public List<Card> unseen() {
    long unseen = Card.setOf(Card.listOf(rules.getDeckList())) & ~Card.setOf(hand());
    for (Play play : plays()) {
      unseen &= ~play.card().bit;
    }
    return Card.in(unseen);
  }

  /** The suits that a seat has failed to follow. */
  public Set<Suit> outOf(int seat) {
    var suits = EnumSet.noneOf(Suit.class);
    List<Play> plays = plays();
    for (int place = 0; place < plays.size(); place++) {
      Suit led = plays.get(place - place % 4).card().suit();
      if (plays.get(place).seat() == seat && plays.get(place).card().suit() != led) {
        suits.add(led);
      }
    }
    return suits;
  }

  /** Whether this kit knows the rules in force. It does not know a plugin's. */
  public boolean canSimulate() {
    return canSimulate;
  }

  /** This hand, with the hidden cards guessed to agree with all that you have seen. */
  public Hand sample() {
    return sample(view.getChoice());
  }

  /** The same while the contract is being chosen: {@code choice} says which to try. */
  public Hand sample(Choice choice) {
    if (!canSimulate) {
      throw new IllegalStateException(
          "this kit does not know the ruleset \""
              + rules.getName()
              + "\". Check canSimulate() first, or call sampleApproximate()");
    }
    return sampleApproximate(choice);
  }

  /**
   * Like {@link #sample()}, but without {@link #canSimulate()} it gives a game with the right points
   * and no duty but to follow suit.
   */
  public Hand sampleApproximate() {
    return sampleApproximate(view.getChoice());
  }

  /** The same while the contract is being chosen: {@code choice} says which to try. */
  public Hand sampleApproximate(Choice choice) {
    if (choice.getContract().isEmpty()) {
      throw new IllegalStateException("no contract is chosen yet; say which to try: sample(choice)");
    }
    if (view.hasChoice() && !choice.equals(view.getChoice())) {
      throw new IllegalStateException("the contract is " + contract().id() + " already");
    }
    if (sampler == null) {
      sampler = new Sampler(this);
    }
    Contract contract = contractOf(choice);
    return view.hasChoice() ? sampler.current(contract) : sampler.opening(contract);
  }

  private Contract contractOf(Choice choice) {
    return contracts.computeIfAbsent(choice, chosen -> new Contract(rules, chosen));
  }

  private static List<Play> typed(List<king.v1.Play> given) {
    var plays = new ArrayList<Play>();
    for (var play : given) {
      plays.add(new Play(play.getSeat(), Card.of(play.getCard())));
    }
    return plays;
  }
}
