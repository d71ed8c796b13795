// One hand with all four seats' cards, played by the referee's rules.
#pragma once

#include <array>
#include <optional>

#include "cards.h"

namespace king {

using Deal = std::array<Cards, 4>;  // by seat
using Points = std::array<int, 4>;  // by seat

inline constexpr Card kRifki(kKing, kHearts), kTwoOfDiamonds(2, kDiamonds);

// What a hand is played for, with its trump suit. Following suit is always required.
struct Contract {
  Cards deck;                          // the cards in play
  Cards trumps;                        // the whole suit, or none
  Cards scoring;                       // the cards that have points
  std::array<int, 64> card_points{};   // by Card::index
  std::array<int, 13> trick_points{};  // for the first trick, the second, and so on
  int total = 0;                       // all that one hand gives out: below 0 in a penalty

  int points(Card card) const { return card_points[card.index()]; }

  // The duties, which rules.h sets from the house rules.
  enum Lead { kAnyTime, kOncePlayed, kOnceRuffed, kLastOfAll };
  Cards held_back;                // a suit that may not be led at first,
  Lead may_lead = kAnyTime;       // and from when on it may
  std::array<Cards, 2> discards;  // with no card of the suit led: the first of these that is held
  bool two_of_diamonds_leads = false;
  bool koz_toplama = false, forced_drop = false, must_overtrump = false;
  bool ends_with_last_card = false, even_split_voids = false;
  bool bare_rifki_misdeal = false, no_honour_misdeal = false;

  bool Beats(Card card, Card best) const {
    return card.suit() == best.suit() ? card.rank() > best.rank() : trumps.has(card);
  }

  bool IsMisdeal(const Deal& deal) const {
    for (Cards cards : deal) {
      if (bare_rifki_misdeal && cards.has(kRifki) && !cards.below(kRifki)) return true;
      if (no_honour_misdeal && !(cards & Cards::Ranks(kJack, kAce))) return true;
    }
    return false;
  }
};

// A copy is a clone: `Hand other = hand;` shares nothing with it.
class Hand {
 public:
  enum Ending { kNotYet, kCounted, kMisdeal, kEvenSplit };

  // The start of a hand. Unless you name the leader, the rules do.
  Hand(const Contract& contract, const Deal& deal, int declarer, std::optional<int> leader = {})
      : Hand(contract, deal) {
    Cards missing = contract.deck;
    for (int seat = 0; seat < 4; ++seat) {
      if (deal[seat] - missing || 4 * deal[seat].size() != contract.deck.size()) {
        throw std::invalid_argument("a deal gives each seat its own quarter of the deck");
      }
      missing -= deal[seat];
      if (!leader && contract.two_of_diamonds_leads && deal[seat].has(kTwoOfDiamonds)) leader = seat;
    }
    to_play_ = leader.value_or(declarer);
    if (contract.IsMisdeal(deal)) {
      ending_ = kMisdeal;
    } else {
      legal_ = LegalFrom(held_.at(to_play_));
    }
  }

  const Contract& contract() const { return contract_; }
  const Deal& deal() const { return dealt_; }
  int to_play() const { return to_play_; }
  Cards legal() const { return legal_; }  // none once the hand is over
  Cards held(int seat) const { return held_[seat]; }
  Cards taken(int seat) const { return taken_[seat]; }
  Cards out_of(int seat) const { return out_of_[seat]; }  // the whole suits that it failed to follow
  Cards played() const { return played_; }  // the open trick's too
  int tricks_done() const { return plays_ / 4; }

  // The open trick: its cards, their number, and the whole suit led, which is none on lead.
  Cards trick() const { return trick_; }
  int trick_size() const { return plays_ % 4; }
  Cards led() const { return led_; }
  // The card and the seat that win it so far. On lead they are those of the trick before.
  Card top() const { return top_; }
  int winner() const { return winner_; }
  bool would_win(Card card) const { return !led_ || contract_.Beats(card, top_); }

  bool over() const { return ending_ != kNotYet; }
  Ending ending() const { return ending_; }
  bool is_void() const { return ending_ == kMisdeal || ending_ == kEvenSplit; }
  // What was taken so far. In a void hand, only the scores are all 0.
  const Points& points() const { return points_; }
  Points scores() const { return is_void() ? Points{} : points_; }

  // Throws if the card is not legal.
  void Play(Card card) {
    if (!legal_.has(card)) throw std::invalid_argument(card.text() + " is not legal");
    Force(card);
  }

  // Plays random legal cards to the end, and returns the scores.
  template <typename Rng>
  Points Playout(Rng& rng) {
    while (!over()) Force(legal_.Random(rng));
    return scores();
  }

 private:
  friend class Sampler;

  Hand(const Contract& contract, const Deal& deal)
      : contract_(contract), dealt_(deal), held_(deal) {}

  // What the seat to play could play now, if it held these cards.
  Cards LegalFrom(Cards cards) const {
    if (!led_) return Leads(cards);
    if (cards & led_) {
      cards = cards & led_;
      if (contract_.forced_drop) cards = (cards.below(top_) & contract_.scoring).or_else(cards);
    } else {
      for (Cards due : contract_.discards) cards = (cards & due).or_else(cards);
    }
    const bool overtrumps = contract_.must_overtrump && !(cards - contract_.trumps);
    return overtrumps ? cards.above(top_).or_else(cards) : cards;
  }

  Cards TopTrumps() const { return contract_.trumps & Cards::Ranks(kQueen, kAce); }

  Cards Leads(Cards cards) const {
    const Cards others = cards - contract_.held_back, top_trumps = TopTrumps();
    if (!others) return cards;
    if (gatherer_ == to_play_ && cards & top_trumps) return cards & top_trumps;
    if (broken_ || contract_.may_lead == Contract::kAnyTime) return cards;
    return contract_.koz_toplama && !(top_trumps - cards) ? others | top_trumps : others;
  }

  void Force(Card card) {
    if (!led_ && contract_.koz_toplama) {
      const bool gathers = TopTrumps().has(card) && (!broken_ || gatherer_ == to_play_);
      gatherer_ = gathers ? to_play_ : -1;
    }
    if (would_win(card)) top_ = card, winner_ = to_play_;
    if (!led_) led_ = Cards::Of(card.suit());
    if (!led_.has(card)) out_of_[to_play_] |= led_;
    if (contract_.held_back.has(card)) {
      broken_ |= contract_.may_lead == Contract::kOncePlayed ||
                 (contract_.may_lead == Contract::kOnceRuffed && !led_.has(card));
    }
    held_[to_play_] -= card;
    played_ |= card;
    trick_ |= card;
    to_play_ = (to_play_ + 1) & 3;
    if (++plays_ % 4 == 0) TakeTrick();
    legal_ = over() ? Cards() : LegalFrom(held_[to_play_]);
  }

  void TakeTrick() {
    to_play_ = winner_;
    taken_[winner_] |= trick_;
    points_[winner_] += contract_.trick_points[tricks_done() - 1];
    for (Card card : trick_ & contract_.scoring) points_[winner_] += contract_.points(card);
    led_ = trick_ = {};
    if (!held_[winner_] || (contract_.ends_with_last_card && !(contract_.scoring - played_))) {
      ending_ = contract_.even_split_voids && SplitEvenly() ? kEvenSplit : kCounted;
    }
  }

  bool SplitEvenly() const {
    for (Cards cards : taken_) {
      if (4 * (cards & contract_.scoring).size() != contract_.scoring.size()) return false;
    }
    return true;
  }

  Contract contract_;
  Deal dealt_, held_, taken_, out_of_;
  Points points_{};
  Cards legal_, played_, trick_, led_;
  Card top_ = kTwoOfDiamonds;
  int to_play_ = 0, winner_ = 0, plays_ = 0;
  int gatherer_ = -1;    // the seat that is in the middle of koz toplama
  bool broken_ = false;  // whether the suit held back may be led by now
  Ending ending_ = kNotYet;
};

}  // namespace king
