// How every seat plays inside a guess: from its own cards and those played, with no search.
//
// Each legal card has some traits, and the card whose traits weigh most is played. The weights are
// learnt by tools/learn.cc. Better traits make a stronger bot.
#pragma once

#include <algorithm>
#include <numeric>

#include "king/hand.h"

namespace habits {

using king::Card, king::Cards, king::Contract, king::Hand;
using Traits = std::array<float, 20>;
using Weights = std::array<Traits, 3>;  // to lead, to follow suit and to discard

// A contract is known only by its points, so any ruleset finds habits here.
enum Kind { kTricks, kLastTricks, kOneCard, kOneSuit, kRanks, kPays, kTrump = 2 * kPays, kKinds };

inline int KindOf(const Contract& contract) {
  if (contract.trumps && contract.total > 0) return kTrump;
  const int side = contract.total > 0 ? kPays : 0;
  const Cards cards = contract.scoring;
  if (!cards) return side + (contract.trick_points[0] ? kTricks : kLastTricks);
  if (cards.size() == 1) return side + kOneCard;
  return side + (cards == cards.of(cards.lowest().suit()) ? kOneSuit : kRanks);
}

inline int Situation(const Hand& hand) { return !hand.led() ? 0 : hand.legal() & hand.led() ? 1 : 2; }

// About the chance that a seat has none of so many unseen cards.
inline constexpr float kHasNone[] = {1,    .667, .43,  .27,  .17,  .1,   .06,
                                     .035, .02,  .011, .006, .003, .002, .001};

// Calls `visit` with each legal card and its traits.
template <typename Visit>
void Describe(const Hand& hand, Visit visit) {
  const Contract& contract = hand.contract();
  const Cards held = hand.held(hand.to_play()), unseen = contract.deck - hand.played() - held;
  const Cards scoring = contract.scoring;
  const int behind = 3 - hand.trick_size(), done = hand.tricks_done();
  const float late = done / float(done + held.size());
  const float stake = (hand.trick() & scoring).size() + (contract.trick_points[done] != 0);
  Cards missing;
  for (int step = 1; step <= behind; ++step) missing |= hand.out_of((hand.to_play() + step) % 4);

  for (king::Suit suit : king::kSuits) {
    if (!hand.legal().of(suit)) continue;
    const Cards own = held.of(suit), others = unseen.of(suit);
    const int rivals = others.size(), length = own.size();
    // The chance that a seat which is yet to play throws a card with points, or a trump.
    float upset = missing.of(suit) ? 1 : std::min(1.f, behind * kHasNone[rivals]);
    if (!(unseen & (scoring | contract.trumps)) || contract.trumps.of(suit)) upset = 0;
    int guards = 0;
    for (Card card : own) {
      ++guards;
      if (!hand.legal().has(card)) continue;
      const int lower = others.below(card).size(), higher = rivals - lower;
      // The chance to take the trick: the others go under a penalty if they can, and over a prize.
      const float beaten = (1 - kHasNone[higher]) * (contract.total > 0 ? 1 : kHasNone[lower]);
      float takes = hand.would_win(card) * (contract.trumps ? 1 - upset : 1);
      for (int seat = 0; seat < behind; ++seat) takes *= 1 - beaten;
      const float height = (lower + .1f) / (rivals + .1f), scores = scoring.has(card);
      const float catches = bool(others.below(card) & scoring), bare = 1.f / guards;
      visit(card, Traits{
          takes, takes * (stake + scores), takes * upset, takes * catches * (behind > 0),
          takes * late, float(hand.would_win(card)), scores, height, height * late, height * bare,
          catches * bare, float(bool(others.above(card) & scoring)), float(!lower), float(!higher),
          1.f / length, rivals / 8.f, card.rank() / 8.f, float(contract.trumps.has(card)),
          float(bool((own - card) & scoring)), scores * bare});
    }
  }
}

inline float Weigh(const Traits& traits, const Traits& weights) {
  return std::transform_reduce(traits.begin(), traits.end(), weights.begin(), 0.f);
}

// Calls `visit` with each legal card and its weight.
template <typename Visit>
void WeighCards(const Hand& hand, const Weights& weights, Visit visit) {
  const Traits& row = weights[Situation(hand)];
  Describe(hand, [&](Card card, const Traits& traits) { visit(card, Weigh(traits, row)); });
}

// Plays the hand to its end.
inline void Finish(Hand& hand, const Weights& weights) {
  while (!hand.over()) {
    Card best = *hand.legal().begin();
    float most = -1e9;
    if (hand.legal() != best) {
      WeighCards(hand, weights, [&](Card card, float weight) {
        if (weight > most) best = card, most = weight;
      });
    }
    hand.Play(best);
  }
}

}  // namespace habits
