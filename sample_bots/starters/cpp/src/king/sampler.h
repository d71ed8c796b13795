// Guesses at the hidden cards. Turn::Sample is the way to call it.
//
// A seat cannot hold a card that would have made one of its plays illegal. Among the deals that
// remain, all are equally likely.
#pragma once

#include <optional>
#include <random>
#include <vector>

#include "hand.h"

namespace king {

struct Play {
  int seat;
  Card card;
};

class Sampler {
 public:
  // `own` is what `seat` still holds. The 2♦ goes to `two_holder`, if there is one and it can.
  Sampler(const Contract& contract, const std::vector<Play>& plays, int seat, Cards own,
          Cards unseen, std::optional<int> two_holder)
      : seat_(seat) {
    known_[seat] = own;
    for (const Play& play : plays) known_[play.seat] |= play.card;
    for (Card card : unseen) cards_.push_back(card);
    for (int other = 0; other < 3; ++other) {
      room_[other] = known_[seat].size() - known_[SeatOf(other)].size();
    }
    if (room_[0] + room_[1] + room_[2] != unseen.size() || room_[0] < 0 || room_[1] < 0) {
      throw std::invalid_argument("the view's cards do not make a quarter of the deck a seat");
    }
    const Deal possible = MayHold(contract, plays, unseen);
    may_hold_ = possible;
    for (int other = 0; other < 4; ++other) {
      if (two_holder && other != two_holder) may_hold_[other] -= kTwoOfDiamonds;
    }
    if (CountDeals()) return;
    // A position that was set up by hand may have any leader and any declarer.
    may_hold_ = possible;
    if (!CountDeals()) throw std::invalid_argument("no deal agrees with the cards played");
  }

  // The cards as they may have been dealt. Misdeals and koz toplama depend on several cards at
  // once, so the caller still has to replay the hand.
  Deal Draw(std::mt19937& rng) const {
    Deal deal = known_;
    int a = room_[0], b = room_[1];
    for (size_t next = 0; next < cards_.size(); ++next) {
      const std::array<double, 3> ways = WaysToGive(next, a, b);
      const double draw = (rng() + 0.5) * 0x1p-32 * (ways[0] + ways[1] + ways[2]);
      const int other = (draw >= ways[0]) + (draw >= ways[0] + ways[1]);
      deal[SeatOf(other)] |= cards_[next];
      a -= other == 0;
      b -= other == 1;
    }
    return deal;
  }

 private:
  int SeatOf(int other) const { return (seat_ + 1 + other) % 4; }

  Deal MayHold(const Contract& contract, const std::vector<Play>& plays, Cards unseen) const {
    Deal possible = {unseen, unseen, unseen, unseen};
    possible[seat_] = {};
    Hand hand(contract, known_);
    if (!plays.empty()) hand.to_play_ = plays[0].seat;
    // Holding these can permit a lead. Any other card only ever forbids.
    const Cards top_trumps = hand.TopTrumps() & unseen;
    for (const auto& [seat, played] : plays) {
      for (Card card : possible[seat]) {
        const Cards held = hand.held(seat) | card;
        if (!(hand.LegalFrom(held) | hand.LegalFrom(held | top_trumps)).has(played)) {
          possible[seat] -= card;
        }
      }
      hand.Force(played);
    }
    return possible;
  }

  // ways_[next][a][b] is how many ways there are to deal the cards from `next` on, with `a` of
  // them for the first other seat, `b` for the second and the rest for the third.
  bool CountDeals() {
    ways_.assign(cards_.size() + 1, {});
    ways_.back()[0][0] = 1;
    for (int next = cards_.size() - 1; next >= 0; --next) {
      for (int a = 0; a <= room_[0]; ++a) {
        for (int b = 0; b <= room_[1]; ++b) {
          for (double ways : WaysToGive(next, a, b)) ways_[next][a][b] += ways;
        }
      }
    }
    return ways_[0][room_[0]][room_[1]] > 0;
  }

  std::array<double, 3> WaysToGive(int next, int a, int b) const {
    const auto may = [&](int other) { return may_hold_[SeatOf(other)].has(cards_[next]); };
    const auto& rest = ways_[next + 1];
    return {a && may(0) ? rest[a - 1][b] : 0, b && may(1) ? rest[a][b - 1] : 0,
            may(2) ? rest[a][b] : 0};
  }

  int seat_;
  Deal known_, may_hold_;
  std::vector<Card> cards_;
  std::array<int, 3> room_;
  std::vector<std::array<std::array<double, 14>, 14>> ways_;
};

}  // namespace king
