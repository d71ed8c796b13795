// Your bot is these two functions. Each must return one entry of `legal`.
//
// turn.view is all that your seat knows; proto/bot.proto explains every field. A card is its rank
// and then its suit: "QS" is the queen of spades. Whatever you print goes to your log.
#include "strategy.h"

#include <algorithm>
#include <string_view>

static bool LowerRank(const std::string& a, const std::string& b) {
  constexpr std::string_view kRanks = "23456789TJQKA";
  return kRanks.find(a[0]) < kRanks.find(b[0]);
}

// Called when you are the declarer.
Choice ChooseContract(Turn& turn, const std::vector<Choice>& legal) {
  const auto& hand = turn.view.hand();
  for (const Choice& choice : legal) {
    auto is_trump = [&](const std::string& card) { return card.substr(1) == choice.trump(); };
    if (std::count_if(hand.begin(), hand.end(), is_trump) >= 5) return choice;
  }
  return legal[turn.rng() % legal.size()];
}

// Called on your turn. This one plays high when there are trumps, and else low.
std::string PlayCard(Turn& turn, const std::vector<std::string>& legal) {
  if (!turn.view.choice().trump().empty()) {
    return *std::max_element(legal.begin(), legal.end(), LowerRank);
  }
  return *std::min_element(legal.begin(), legal.end(), LowerRank);
}
