#pragma once

#include <random>
#include <string>
#include <vector>

#include "bot.pb.h"

using king::v1::Choice;

// What a decision may depend on.
struct Turn {
  const king::v1::View& view;      // your cards, the tricks so far, the scores and the clock
  const king::v1::Ruleset& rules;  // the contracts and how each one scores
  std::mt19937 rng;                // take all your randomness from here, and games repeat exactly
};

Choice ChooseContract(Turn& turn, const std::vector<Choice>& legal);
std::string PlayCard(Turn& turn, const std::vector<std::string>& legal);
