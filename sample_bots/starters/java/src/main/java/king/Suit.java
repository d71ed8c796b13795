package king;

/** A suit. It prints as its letter. */
public enum Suit {
  CLUBS,
  DIAMONDS,
  HEARTS,
  SPADES;

  final long cards = 0x1fffL << 13 * ordinal();

  /** Reads a letter such as "S". */
  public static Suit of(String letter) {
    for (Suit suit : values()) {
      if (suit.toString().equals(letter)) {
        return suit;
      }
    }
    throw new IllegalArgumentException("\"" + letter + "\" is not a suit; write C, D, H or S");
  }

  @Override
  public String toString() {
    return name().substring(0, 1);
  }
}
