// Learns the weights of src/habits.h by self-play. Run it after you change a trait:
//
//     c++ -std=c++17 -O2 -Isrc tools/learn.cc -o learn && ./learn > src/weights.h
//
// A deal is played several times, with cards drawn by their weight. The weights then move towards
// the cards of each seat's better results (REINFORCE, with steps scaled as in RMSProp).
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#include "habits.h"

using namespace habits;

constexpr int kDealsPerStep = 32, kPlaysPerDeal = 4;
static std::mt19937 rng;

// Penalties and trumps as under dejenere, and the other hands that pay as in Russian King.
static Contract Example(int kind) {
  Contract contract;
  const int points = kind < kPays ? -1 : 1;
  contract.deck = Cards::Ranks(kind < kPays || kind == kTrump ? 2 : 7, king::kAce);
  const int tricks = contract.deck.size() / 4, subject = kind % kPays;
  if (subject == kOneCard) contract.scoring = king::kRifki;
  if (subject == kOneSuit) contract.scoring = contract.deck.of(king::kHearts);
  if (subject == kRanks) contract.scoring = Cards::Ranks(king::kQueen, king::kQueen);
  for (Card card : contract.scoring) contract.total += contract.card_points[card.index()] = points;
  for (int trick = subject == kTricks ? 0 : tricks - 2; !contract.scoring && trick < tricks; ++trick) {
    contract.total += contract.trick_points[trick] = points;
  }
  if (kind == kTrump) {
    contract.held_back = contract.trumps = Cards::Of(king::kSpades);
    contract.may_lead = Contract::kOnceRuffed;
  }
  if (kind < kPays || kind == kTrump) contract.discards[0] = contract.scoring | contract.trumps;
  contract.ends_with_last_card = bool(contract.scoring);
  return contract;
}

// Plays the hand out. By seat, `slopes` gets the way in which its cards become more likely.
static king::Points Explore(Hand hand, const Weights& weights, std::array<Weights, 4>& slopes) {
  while (!hand.over()) {
    const int situation = Situation(hand);
    std::vector<std::pair<Card, Traits>> cards;
    std::vector<double> odds;
    Describe(hand, [&](Card card, const Traits& traits) {
      cards.push_back({card, traits});
      odds.push_back(std::exp(double(Weigh(traits, weights[situation]))));
    });
    const double sum = std::accumulate(odds.begin(), odds.end(), 0.0);
    const size_t chosen = std::discrete_distribution<size_t>(odds.begin(), odds.end())(rng);
    Traits& slope = slopes[hand.to_play()][situation];
    for (size_t one = 0; one < cards.size(); ++one) {
      const float surprise = (one == chosen) - odds[one] / sum;
      for (size_t i = 0; i < slope.size(); ++i) slope[i] += surprise * cards[one].second[i];
    }
    hand.Play(cards[chosen].first);
  }
  return hand.points();
}

static void AddDeal(const Contract& contract, const Weights& weights, Weights& gradient) {
  king::Deal deal;
  for (Cards left = contract.deck; left;) {
    const Card card = left.Random(rng);
    deal[left.size() % 4] |= card;
    left -= card;
  }
  std::array<Weights, 4> slopes[kPlaysPerDeal] = {};
  king::Points points[kPlaysPerDeal], sums{};
  for (int play = 0; play < kPlaysPerDeal; ++play) {
    points[play] = Explore(Hand(contract, deal, 0), weights, slopes[play]);
    for (int seat = 0; seat < 4; ++seat) sums[seat] += points[play][seat];
  }
  for (int play = 0; play < kPlaysPerDeal; ++play) {
    for (int seat = 0; seat < 4; ++seat) {
      const int gain = kPlaysPerDeal * points[play][seat] - sums[seat];
      for (size_t row = 0; row < gradient.size(); ++row) {
        const Traits& slope = slopes[play][seat][row];
        for (size_t i = 0; i < slope.size(); ++i) gradient[row][i] += gain * slope[i];
      }
    }
  }
}

static Weights Learn(const Contract& contract, int steps) {
  Weights weights{}, squares{};
  for (int step = 0; step < steps; ++step) {
    Weights gradient{};
    for (int deal = 0; deal < kDealsPerStep; ++deal) AddDeal(contract, weights, gradient);
    const float rate = 0.2f * (steps - step) / steps;
    for (size_t row = 0; row < weights.size(); ++row) {
      for (size_t i = 0; i < weights[row].size(); ++i) {
        const float slope = gradient[row][i];
        squares[row][i] += (slope * slope - squares[row][i]) / std::min(step + 1, 50);
        weights[row][i] += rate * slope / (std::sqrt(squares[row][i]) + 1e-2f);
      }
    }
  }
  return weights;
}

int main(int count, char** words) {
  const int steps = count > 1 ? std::atoi(words[1]) : 1500;
  std::puts("// Written by tools/learn.cc. For each kind of contract, a row for each situation.");
  std::puts("#pragma once\n\n#include \"habits.h\"\n");
  std::puts("inline constexpr habits::Weights kWeights[habits::kKinds] = {");
  for (int kind = 0; kind < kKinds; ++kind) {
    std::puts("  {{");
    for (const Traits& row : Learn(Example(kind), steps)) {
      std::printf("    {");
      for (float weight : row) std::printf("%.1f,", weight);
      std::puts("},");
    }
    std::puts("  }},");
  }
  std::puts("};");
}
