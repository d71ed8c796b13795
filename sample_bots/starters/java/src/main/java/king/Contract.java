package king;

import java.util.List;
import java.util.Map;
import king.v1.Choice;
import king.v1.Ruleset;

/** What a hand is played for, under the rules in force. */
public final class Contract {
  private static final long KING_OF_HEARTS = Card.of("KH").bit, ACE_OF_HEARTS = Card.of("AH").bit;

  private final String id;
  private final Suit trump;
  private final int[] cardPoints = new int[52];
  private final int[] trickPoints;
  private int total;

  // Sets of cards. The honours are the A, K and Q of trumps, where they allow koz toplama.
  long scoring, trumps, honours;
  /** With no card of the suit led, a card of each set in turn must be played, if held. */
  long[] discards = {};

  // The duties, and the rules that end or void a hand. Under unknown rules all are off.
  boolean heartsMustBeBroken, noHeartLead, forcedDrop;
  boolean trumpsMustBeBroken, anyTrumpBreaks, mustOvertrump;
  boolean endsWithLastCard, evenSplitVoids, bareRifkiVoids, noHonourVoids;
  boolean twoOfDiamondsDeclares, twoOfDiamondsLeads;

  /** Looks a choice up in the rules. */
  public Contract(Ruleset rules, Choice choice) {
    id = choice.getContract();
    var given = find(rules, id);
    if (given.getHasTrump() == choice.getTrump().isEmpty()) {
      throw new IllegalArgumentException(
          id + " cannot have the trump suit \"" + choice.getTrump() + "\"");
    }
    trump = given.getHasTrump() ? Suit.of(choice.getTrump()) : null;
    trumps = trump == null ? 0 : trump.cards;
    for (var entry : given.getCardPointsMap().entrySet()) {
      Card card = Card.of(entry.getKey());
      scoring |= card.bit;
      total += cardPoints[card.id] = entry.getValue();
    }
    trickPoints = new int[rules.getDeckCount() / 4];
    for (int trick = 0; trick < given.getTrickPointsCount(); trick++) {
      total += trickPoints[trick] = given.getTrickPoints(trick);
    }
    if (isKing(rules)) {
      addKingRules(rules.getSettingsMap());
    } else if (isRussian(rules)) {
      noHeartLead = id.endsWith("_hearts") || id.endsWith("_king");
      discards = id.endsWith("_king") ? new long[] {scoring} : discards;
    }
  }

  public String id() {
    return id;
  }

  /** The trump suit, or null. */
  public Suit trump() {
    return trump;
  }

  /** The points for taking a card. */
  public int cardPoints(Card card) {
    return cardPoints[card.id];
  }

  /** The points for taking a trick, counted from 0. */
  public int trickPoints(int trick) {
    return trickPoints[trick];
  }

  /** How many tricks a whole hand has. */
  public int tricks() {
    return trickPoints.length;
  }

  /** All the points of one hand: below 0 in a penalty. */
  public int total() {
    return total;
  }

  boolean isMisdeal(long dealt) {
    return bareRifkiVoids && (dealt & Suit.HEARTS.cards & ~ACE_OF_HEARTS) == KING_OF_HEARTS
        || noHonourVoids && (dealt & Card.ranksFrom(Card.JACK)) == 0;
  }

  private void addKingRules(Map<String, String> settings) {
    boolean courtCards = id.equals("no_queens") || id.equals("no_men");
    boolean hearts = id.equals("no_hearts"), rifki = id.equals("rifki");
    twoOfDiamondsDeclares = true;
    twoOfDiamondsLeads = settings.get("first_lead").equals("two_of_diamonds");
    endsWithLastCard = scoring != 0;
    evenSplitVoids = courtCards && settings.get("even_split_voids").contains(id);
    heartsMustBeBroken = (hearts || rifki) && isOn(settings, "hearts_must_be_broken");
    forcedDrop = (courtCards || rifki) && isOn(settings, "forced_drop");
    if (hearts || courtCards) {
      discards = new long[] {scoring};
    } else if (rifki) {
      bareRifkiVoids = true;
      discards =
          switch (settings.get("rifki_discard")) {
            case "king" -> new long[] {scoring};
            case "king_else_heart" -> new long[] {scoring, Suit.HEARTS.cards};
            default -> new long[] {};
          };
    } else if (trump != null) {
      discards = new long[] {trumps};
      trumpsMustBeBroken = !settings.get("trumps_must_be_broken").equals("no");
      anyTrumpBreaks = settings.get("trumps_must_be_broken").equals("by_any_trump");
      honours = isOn(settings, "koz_toplama") ? trumps & Card.ranksFrom(Card.QUEEN) : 0;
      mustOvertrump = isOn(settings, "must_overtrump");
      noHonourVoids = isOn(settings, "no_honour_misdeal");
    }
  }

  private static boolean isOn(Map<String, String> settings, String name) {
    return settings.get(name).equals("true");
  }

  private static king.v1.Contract find(Ruleset rules, String id) {
    for (var contract : rules.getContractsList()) {
      if (contract.getId().equals(id)) {
        return contract;
      }
    }
    throw new IllegalArgumentException(rules.getName() + " has no contract \"" + id + "\"");
  }

  private static final List<String> ON_OFF = List.of("false", "true");
  private static final Map<String, List<String>> HOUSE_RULES =
      Map.of(
          "hearts_must_be_broken", ON_OFF,
          "forced_drop", ON_OFF,
          "rifki_discard", List.of("free", "king", "king_else_heart"),
          "trumps_must_be_broken", List.of("by_ruff", "by_any_trump", "no"),
          "koz_toplama", ON_OFF,
          "must_overtrump", ON_OFF,
          "no_honour_misdeal", ON_OFF,
          "opening_penalties", ON_OFF,
          "first_lead", List.of("declarer", "two_of_diamonds"));

  static boolean isKing(Ruleset rules) {
    for (var setting : rules.getSettingsMap().entrySet()) {
      String name = setting.getKey();
      boolean isSwitch = !name.equals("even_split_voids") && !name.startsWith("points.");
      if (isSwitch && !HOUSE_RULES.getOrDefault(name, List.of()).contains(setting.getValue())) {
        return false;
      }
    }
    return List.of("dejenere", "classic").contains(rules.getName())
        && hasContracts(rules, "no_tricks no_hearts no_queens no_men rifki no_last_two trump");
  }

  static boolean isRussian(Ruleset rules) {
    return rules.getName().equals("russian")
        && rules.getSettingsCount() == 0
        && hasContracts(
            rules,
            "no_tricks no_hearts no_boys no_queens no_last_two no_king "
                + "take_tricks take_hearts take_boys take_queens take_last_two take_king");
  }

  private static boolean hasContracts(Ruleset rules, String ids) {
    var given = rules.getContractsList().stream().map(king.v1.Contract::getId).toList();
    return String.join(" ", given).equals(ids);
  }
}
