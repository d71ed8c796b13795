package king;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A card. It prints like "QS", and cards compare by rank and then by suit. There is one object for
 * each card, so {@code ==} works. Inside this package a set of cards is a long, one bit a card.
 */
public final class Card implements Comparable<Card> {
  public static final int JACK = 11, QUEEN = 12, KING = 13, ACE = 14;
  private static final String RANKS = "23456789TJQKA";

  /** Clubs, diamonds, hearts, spades, each from the two up. Lists of cards are in this order. */
  public static final List<Card> DECK = IntStream.range(0, 52).mapToObj(Card::new).toList();

  final int id;
  final long bit;
  private final Suit suit;

  private Card(int id) {
    this.id = id;
    this.bit = 1L << id;
    this.suit = Suit.values()[id / 13];
  }

  /** Reads a card such as "QS". */
  public static Card of(String text) {
    int rank = text.length() == 2 ? RANKS.indexOf(text.charAt(0)) : -1;
    int suit = text.length() == 2 ? "CDHS".indexOf(text.charAt(1)) : -1;
    if (rank < 0 || suit < 0) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is not a card; write its rank and suit, like \"QS\" or \"TD\"");
    }
    return DECK.get(13 * suit + rank);
  }

  /** Reads a list of cards, such as {@code legal}. */
  public static List<Card> listOf(List<String> texts) {
    var cards = new ArrayList<Card>(texts.size());
    for (String text : texts) {
      cards.add(of(text));
    }
    return cards;
  }

  /** 2 to 14: the jack is 11 and the ace 14. */
  public int rank() {
    return id % 13 + 2;
  }

  public Suit suit() {
    return suit;
  }

  /** Whether it takes a trick from the card that wins it so far. With no trumps, pass null. */
  public boolean beats(Card best, Suit trump) {
    return suit == best.suit ? id > best.id : suit == trump;
  }

  @Override
  public int compareTo(Card other) {
    return rank() == other.rank() ? id - other.id : rank() - other.rank();
  }

  @Override
  public String toString() {
    return RANKS.substring(id % 13, id % 13 + 1).concat(suit.toString());
  }

  static long setOf(List<Card> cards) {
    long set = 0;
    for (Card card : cards) {
      set |= card.bit;
    }
    return set;
  }

  static List<Card> in(long set) {
    var cards = new ArrayList<Card>(Long.bitCount(set));
    for (; set != 0; set &= set - 1) {
      cards.add(lowest(set));
    }
    return cards;
  }

  static Card lowest(long set) {
    return DECK.get(Long.numberOfTrailingZeros(set));
  }

  /** Every card of this rank or a higher one. */
  static long ranksFrom(int rank) {
    return ((1L << 13) - (1L << rank - 2)) * (1L | 1L << 13 | 1L << 26 | 1L << 39);
  }
}
