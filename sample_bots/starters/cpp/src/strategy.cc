// Your bot is these two functions. Each must return one entry of `legal`.
//
// turn.view is all that your seat knows; proto/bot.proto explains every field, and README.md shows
// what else `turn` can tell you. A card is its rank and then its suit: "QS" is the queen of spades.
// Whatever you print goes to your log.
#include "strategy.h"

// Called when you are the declarer.
Choice ChooseContract(Turn& turn, const std::vector<Choice>& legal) {
  for (const Choice& choice : legal) {
    if ((turn.hand() & turn.contract(choice).trumps).size() >= 5) return choice;
  }
  return legal[turn.rng() % legal.size()];
}

// Called on your turn. This one plays high when the contract pays, and else low.
std::string PlayCard(Turn& turn, const std::vector<std::string>& legal) {
  const Cards cards = Cards::Parse(legal);
  return (turn.contract().total > 0 ? cards.highest() : cards.lowest()).text();
}
