// A card, and a set of cards that fits in one machine word.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <ostream>
#include <stdexcept>
#include <string>
#include <string_view>

namespace king {

enum Suit { kClubs, kDiamonds, kHearts, kSpades };
inline constexpr Suit kSuits[] = {kClubs, kDiamonds, kHearts, kSpades};
inline constexpr std::string_view kSuitLetters = "CDHS", kRankLetters = "23456789TJQKA";
inline constexpr int kJack = 11, kQueen = 12, kKing = 13, kAce = 14;

class Card {
 public:
  constexpr Card(int rank, Suit suit) : index_(16 * suit + rank) {}
  // From its two letters, such as "QS".
  constexpr explicit Card(std::string_view text) : index_(Parse(text)) {}

  constexpr int rank() const { return index_ & 15; }  // 2 to 14
  constexpr Suit suit() const { return Suit(index_ >> 4); }
  constexpr int index() const { return index_; }  // below 64, for your own tables
  std::string text() const { return {kRankLetters[rank() - 2], kSuitLetters[suit()]}; }

  constexpr bool operator==(Card other) const { return index_ == other.index_; }
  constexpr bool operator!=(Card other) const { return index_ != other.index_; }
  // By rank, and then by suit.
  constexpr bool operator<(Card other) const {
    return rank() != other.rank() ? rank() < other.rank() : suit() < other.suit();
  }

 private:
  static constexpr int Parse(std::string_view text) {
    if (text.size() != 2 || kRankLetters.find(text[0]) == text.npos ||
        kSuitLetters.find(text[1]) == text.npos) {
      throw std::invalid_argument('"' + std::string(text) + "\" is not a card like QS or TD");
    }
    return 16 * kSuitLetters.find(text[1]) + kRankLetters.find(text[0]) + 2;
  }

  int index_;
};

// A loop over a set gives clubs, diamonds, hearts and spades, each from low to high.
class Cards {
 public:
  constexpr Cards() = default;
  constexpr Cards(Card card) : bits_(uint64_t{1} << card.index()) {}
  constexpr Cards(std::initializer_list<Card> cards) {
    for (Card card : cards) *this |= card;
  }
  // From any list of texts, such as `legal`.
  template <typename Texts>
  static Cards Parse(const Texts& texts) {
    Cards cards;
    for (const auto& text : texts) cards |= Card(text);
    return cards;
  }
  static constexpr Cards Of(Suit suit) { return Cards(uint64_t{0x7ffc} << 16 * suit); }
  // The four cards of each rank from `low` to `high`.
  static constexpr Cards Ranks(int low, int high) {
    return Cards(((2 << high) - (1 << low)) * uint64_t{0x0001000100010001});
  }

  constexpr explicit operator bool() const { return bits_; }
  constexpr bool has(Card card) const { return bits_ >> card.index() & 1; }
  constexpr int size() const { return __builtin_popcountll(bits_); }
  constexpr Cards of(Suit suit) const { return *this & Of(suit); }
  // Those of the card's own suit that are higher, or lower.
  constexpr Cards above(Card card) const {
    return of(card.suit()) & Cards(~uint64_t{1} << card.index());
  }
  constexpr Cards below(Card card) const {
    return of(card.suit()) & Cards(Cards(card).bits_ - 1);
  }
  // These cards, or the others if there are none.
  constexpr Cards or_else(Cards others) const { return bits_ ? *this : others; }
  // By rank, and then by suit. They throw if the set is empty.
  Card lowest() const {
    const int rank = __builtin_ctz(RanksHeld());
    return At(__builtin_ctzll(bits_ & Ranks(rank, rank).bits_));
  }
  Card highest() const {
    const int rank = 31 - __builtin_clz(RanksHeld());
    return At(63 - __builtin_clzll(bits_ & Ranks(rank, rank).bits_));
  }

  friend constexpr Cards operator&(Cards a, Cards b) { return Cards(a.bits_ & b.bits_); }
  friend constexpr Cards operator|(Cards a, Cards b) { return Cards(a.bits_ | b.bits_); }
  friend constexpr Cards operator-(Cards a, Cards b) { return Cards(a.bits_ & ~b.bits_); }
  friend constexpr bool operator==(Cards a, Cards b) { return a.bits_ == b.bits_; }
  friend constexpr bool operator!=(Cards a, Cards b) { return a.bits_ != b.bits_; }
  constexpr Cards& operator|=(Cards other) { return *this = *this | other; }
  constexpr Cards& operator-=(Cards other) { return *this = *this - other; }

  struct Iterator {
    uint64_t rest;
    Card operator*() const { return At(__builtin_ctzll(rest)); }
    void operator++() { rest &= rest - 1; }
    bool operator!=(Iterator other) const { return rest != other.rest; }
  };
  Iterator begin() const { return {bits_}; }
  Iterator end() const { return {0}; }

  // One of them, all equally likely.
  template <typename Rng>
  Card Random(Rng& rng) const {
    if (!bits_) throw std::out_of_range("there is no card to pick from");
    Iterator card = begin();
    for (int skip = rng() % size(); skip > 0; --skip) ++card;
    return *card;
  }

 private:
  constexpr explicit Cards(uint64_t bits) : bits_(bits) {}
  static constexpr Card At(int index) { return Card(index & 15, Suit(index >> 4)); }
  unsigned RanksHeld() const {
    if (!bits_) throw std::out_of_range("an empty set of cards has no lowest or highest");
    const uint64_t halves = bits_ | bits_ >> 32;
    return (halves | halves >> 16) & 0xffff;
  }

  uint64_t bits_ = 0;
};

inline std::ostream& operator<<(std::ostream& out, Card card) { return out << card.text(); }

inline std::ostream& operator<<(std::ostream& out, Cards cards) {
  for (Card card : cards) out << (card == *cards.begin() ? "" : " ") << card;
  return out;
}

}  // namespace king
