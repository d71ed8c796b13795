package king;

import java.util.List;

/**
 * Guesses the hidden cards of one turn. A seat cannot hold a card that would have made one of its
 * plays illegal, and among the deals that remain all are equally likely.
 */
final class Sampler {
  private static final int MOST_TRIES = 10_000;
  private static final String NO_DEAL = "no deal agrees with the cards that were played";
  private static final long TWO_OF_DIAMONDS = Card.of("2D").bit;

  private final Position position;
  private final List<Position.Play> plays;
  private final Card[] unseen;
  private final int leader;
  /** By seat, the cards that it was surely dealt. */
  private final long[] known = new long[4];
  /** By seat, the unseen cards that it can have. */
  private long[] mayHold = new long[4];
  /** The other seats, and how many unseen cards each of them holds. */
  private final int[] others = new int[3], room = new int[3];
  /**
   * ways[n][a][b] counts the ways to deal the first n unseen cards so that the first of the others
   * gets a of them and the second b.
   */
  private long[][][] ways;

  Sampler(Position position) {
    this.position = position;
    plays = position.plays();
    unseen = position.unseen().toArray(new Card[0]);
    leader = plays.isEmpty() ? position.seat() : plays.get(0).seat();
    known[position.seat()] = Card.setOf(position.hand());
    for (var play : plays) {
      known[play.seat()] |= play.card().bit;
    }
    for (int other = 0; other < 3; other++) {
      int seat = others[other] = (position.seat() + 1 + other) % 4;
      room[other] = position.rules().getDeckCount() / 4 - Long.bitCount(known[seat]);
      mayHold[seat] = Card.setOf(List.of(unseen));
    }
    Contract contract = position.contract();
    if (contract != null) {
      ruleOutCards(contract);
      var view = position.view();
      boolean opensMatch = view.getHistoryCount() == 0 && view.getChoicesLeftCount() > 0;
      if (contract.twoOfDiamondsLeads) {
        placeTwoOfDiamonds(leader);
      } else if (contract.twoOfDiamondsDeclares && opensMatch) {
        placeTwoOfDiamonds(view.getDeclarer());
      }
    }
    if (countDeals() == 0) {
      throw new IllegalStateException(NO_DEAL);
    }
  }

  /** A hand whose contract is still being chosen. It may turn out a misdeal. */
  Hand opening(Contract contract) {
    long[] deal = deal();
    int first = position.view().getDeclarer();
    while (contract.twoOfDiamondsLeads && (deal[first] & TWO_OF_DIAMONDS) == 0) {
      first = (first + 1) % 4;
    }
    return new Hand(contract, deal, contract.tricks(), first);
  }

  /**
   * A hand that is under way. Misdeals and koz toplama hang on several cards at once, so a deal is
   * kept only if its replay bears them out.
   */
  Hand current(Contract contract) {
    tries:
    for (int count = 0; count < MOST_TRIES; count++) {
      var hand = new Hand(contract, deal(), contract.tricks(), leader);
      for (var play : plays) {
        if (!hand.isLegal(play.card())) {
          continue tries;
        }
        hand.put(play.card());
      }
      if (!hand.isOver()) {
        return hand;
      }
    }
    throw new IllegalStateException(NO_DEAL);
  }

  private void ruleOutCards(Contract contract) {
    var hand = new Hand(contract, known, contract.tricks(), leader);
    // More cards only ever forbid more, but for the honours that allow koz toplama.
    long honours = contract.honours & Card.setOf(List.of(unseen));
    for (var play : plays) {
      for (Card card : Card.in(mayHold[play.seat()])) {
        long held = hand.held[play.seat()] | card.bit;
        if (((hand.allowed(held) | hand.allowed(held | honours)) & play.card().bit) == 0) {
          mayHold[play.seat()] &= ~card.bit;
        }
      }
      hand.put(play.card());
    }
  }

  private void placeTwoOfDiamonds(int holder) {
    long[] before = mayHold.clone();
    for (int seat : others) {
      if (seat != holder) {
        mayHold[seat] &= ~TWO_OF_DIAMONDS;
      }
    }
    // A position that was set up by hand may have any leader and any declarer.
    if (countDeals() == 0) {
      mayHold = before;
    }
  }

  private long countDeals() {
    ways = new long[unseen.length + 1][room[0] + 1][room[1] + 1];
    ways[0][0][0] = 1;
    for (int n = 0; n < unseen.length; n++) {
      for (int a = 0; a <= room[0]; a++) {
        for (int b = 0; b <= room[1]; b++) {
          ways[n + 1][a][b] = waysWith(n, 0, a, b) + waysWith(n, 1, a, b) + waysWith(n, 2, a, b);
        }
      }
    }
    return ways[unseen.length][room[0]][room[1]];
  }

  /** The part of ways[n + 1][a][b] in which one of the others gets the last card. */
  private long waysWith(int n, int other, int a, int b) {
    a -= other == 0 ? 1 : 0;
    b -= other == 1 ? 1 : 0;
    return a >= 0 && b >= 0 && (mayHold[others[other]] & unseen[n].bit) != 0 ? ways[n][a][b] : 0;
  }

  private long[] deal() {
    long[] deal = known.clone();
    int[] left = room.clone();
    for (int n = unseen.length - 1; n >= 0; n--) {
      long pick = position.rng().nextLong(ways[n + 1][left[0]][left[1]]);
      int other = 0;
      while ((pick -= waysWith(n, other, left[0], left[1])) >= 0) {
        other++;
      }
      deal[others[other]] |= unseen[n].bit;
      left[other]--;
    }
    return deal;
  }
}
