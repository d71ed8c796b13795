package king;

import java.util.List;
import java.util.random.RandomGenerator;

/** The whole state of a hand, hidden cards included. */
public final class Hand implements Cloneable {
  private static final int NOBODY = -1;

  private final Contract contract;
  long[] held;
  private long[] taken = new long[4];
  private int[] points = new int[4];
  private long played;
  private int toPlay, tricksLeft;
  private boolean over, trumpsBroken;
  private String voidReason;
  /** The seat whose koz toplama is under way. */
  private int collector = NOBODY;

  // The open trick: its cards, those of the suit led, and the card and the seat that win it so far.
  private long trick, led;
  private Card top;
  private int winner;

  /**
   * Starts a hand from each seat's cards. Seats may hold fewer than the full number, equally many
   * each, to set up an ending.
   */
  public static Hand of(Contract contract, List<List<Card>> deal, int leader) {
    int size = deal.isEmpty() ? 0 : deal.get(0).size();
    boolean even = deal.size() == 4 && deal.stream().allMatch(cards -> cards.size() == size);
    if (size == 0 || !even || deal.stream().flatMap(List::stream).distinct().count() != 4 * size) {
      throw new IllegalArgumentException(
          "a deal gives each of four seats equally many cards, and no card twice");
    }
    return new Hand(contract, deal.stream().mapToLong(Card::setOf).toArray(), size, leader);
  }

  Hand(Contract contract, long[] deal, int tricks, int leader) {
    this.contract = contract;
    held = deal.clone();
    tricksLeft = tricks;
    toPlay = leader;
    for (long dealt : deal) {
      over |= tricks == contract.tricks() && contract.isMisdeal(dealt);
    }
    voidReason = over ? "misdeal" : null;
  }

  public Contract contract() {
    return contract;
  }

  /** The seat whose turn it is. */
  public int toPlay() {
    return toPlay;
  }

  /** What a seat still holds. */
  public List<Card> cards(int seat) {
    return Card.in(held[seat]);
  }

  /** What the seat to play may play: nothing once the hand is over. */
  public List<Card> legal() {
    return Card.in(over ? 0 : allowed(held[toPlay]));
  }

  /** Whether a card would beat all that is in the trick so far, as any lead does. */
  public boolean wouldWin(Card card) {
    return led == 0 || card.beats(top, contract.trump());
  }

  public boolean isOver() {
    return over;
  }

  /** Why the hand is dealt anew, "misdeal" or "even_split", or else null. */
  public String voidReason() {
    return voidReason;
  }

  /** The points taken so far, by seat. */
  public int[] points() {
    return points.clone();
  }

  /** The points that count: all 0 once the hand is void. */
  public int[] scores() {
    return voidReason == null ? points.clone() : new int[4];
  }

  /** A copy that can be played on without changing this hand. */
  @Override
  public Hand clone() {
    try {
      Hand twin = (Hand) super.clone();
      twin.held = held.clone();
      twin.taken = taken.clone();
      twin.points = points.clone();
      return twin;
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }

  /** Plays a legal card for the seat to play. */
  public void play(Card card) {
    if (!isLegal(card)) {
      throw new IllegalArgumentException(
          card + " is not legal; seat " + toPlay + " may play " + legal());
    }
    put(card);
  }

  /** Plays uniformly random legal cards to the end, and returns the scores. */
  public int[] playout(RandomGenerator rng) {
    while (!over) {
      long legal = allowed(held[toPlay]);
      for (int skip = rng.nextInt(Long.bitCount(legal)); skip > 0; skip--) {
        legal &= legal - 1;
      }
      put(Card.lowest(legal));
    }
    return scores();
  }

  boolean isLegal(Card card) {
    return !over && (allowed(held[toPlay]) & card.bit) != 0;
  }

  /** What the seat to play might play if it held these cards. */
  long allowed(long cards) {
    if (led == 0) {
      return allowedLeads(cards);
    }
    long legal = prefer(cards, led), below = top.bit - 1;
    if ((cards & led) == 0) {
      for (long wanted : contract.discards) {
        legal = prefer(legal, wanted);
      }
    } else if (contract.forcedDrop) {
      legal = prefer(legal, contract.scoring & below);
    }
    boolean mustBeat = contract.mustOvertrump && top.suit() == contract.trump();
    return mustBeat ? prefer(legal, contract.trumps & ~below) : legal;
  }

  private long allowedLeads(long cards) {
    if (contract.noHeartLead || contract.heartsMustBeBroken && (played & Suit.HEARTS.cards) == 0) {
      return prefer(cards, ~Suit.HEARTS.cards);
    }
    long others = cards & ~contract.trumps, honours = cards & contract.honours;
    if (!contract.trumpsMustBeBroken || others == 0) {
      return cards;
    }
    if (collector == toPlay && honours != 0) {
      return honours;
    }
    return trumpsBroken ? cards : honours == contract.honours ? others | honours : others;
  }

  /** How a duty narrows a choice: one that cannot be met does not apply. */
  private static long prefer(long cards, long wanted) {
    return (cards & wanted) == 0 ? cards : cards & wanted;
  }

  void put(Card card) {
    if (wouldWin(card)) {
      top = card;
      winner = toPlay;
    }
    if (led == 0) {
      led = card.suit().cards;
      boolean isHonour = (card.bit & contract.honours) != 0;
      collector = isHonour && (collector == toPlay || !trumpsBroken) ? toPlay : NOBODY;
    }
    if (card.suit() == contract.trump() && (contract.anyTrumpBreaks || (card.bit & led) == 0)) {
      trumpsBroken = true;
    }
    held[toPlay] &= ~card.bit;
    played |= card.bit;
    trick |= card.bit;
    toPlay = (toPlay + 1) % 4;
    if (Long.bitCount(trick) == 4) {
      takeTrick();
    }
  }

  private void takeTrick() {
    points[winner] += contract.trickPoints(contract.tricks() - tricksLeft--);
    for (long cards = trick & contract.scoring; cards != 0; cards &= cards - 1) {
      points[winner] += contract.cardPoints(Card.lowest(cards));
    }
    taken[winner] |= trick;
    toPlay = winner;
    trick = led = 0;
    over = tricksLeft == 0 || contract.endsWithLastCard && (contract.scoring & ~played) == 0;
    if (over && contract.evenSplitVoids && splitEvenly()) {
      voidReason = "even_split";
    }
  }

  private boolean splitEvenly() {
    for (long cards : taken) {
      if (4 * Long.bitCount(cards & contract.scoring) != Long.bitCount(contract.scoring)) {
        return false;
      }
    }
    return true;
  }
}
