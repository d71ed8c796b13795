// Answers the questions of ../../exam.py with the kit's library.
#include <algorithm>
#include <sstream>

// As a header, the searching bot does not compile protobuf's headers once more.
#include "search.h"

using Words = std::vector<std::string>;

template <typename Attempt>
bool Throws(Attempt attempt) {
  try {
    attempt();
    return false;
  } catch (const std::logic_error&) {
    return true;
  }
}

Choice ChoiceOf(const std::string& word) {
  Choice choice;
  const size_t colon = word.find(':');
  choice.set_contract(word.substr(0, colon));
  if (colon != word.npos) choice.set_trump(word.substr(colon + 1));
  return choice;
}

void Helpers(Turn& turn, std::ostream& out) {
  if (Throws([&] { turn.Sample(); }) == turn.can_simulate()) out << "Sample is wrongly strict\n";
  out << "exact " << turn.can_simulate() << "\nunseen " << turn.unseen() << "\nout_of";
  for (int seat = 0; seat < 4; ++seat) {
    std::string suits;
    for (king::Suit suit : king::kSuits) {
      if (turn.out_of(seat, suit)) suits += king::kSuitLetters[suit];
    }
    out << ' ' << (suits.empty() ? "-" : suits);
  }
  out << "\nwinning ";
  if (const auto best = turn.winning()) out << best->seat << ' ' << best->card;
  out << "\nwould_win";
  for (Card card : turn.hand()) {
    if (turn.would_win(card)) out << ' ' << card;
  }
}

void Replay(Turn& turn, const Words& words, std::ostream& out) {
  const Contract contract = turn.contract(ChoiceOf(words[0]));
  auto word = words.begin() + 3;
  king::Deal deal;
  for (Cards& cards : deal) {
    while (4 * cards.size() < contract.deck.size()) cards |= Card(*word++);
  }
  if (!Throws([&] { Hand(contract, {deal[0], deal[0], deal[2], deal[3]}, 0); })) out << "no deal\n";
  Hand hand(contract, deal, std::stoi(words[1]));
  for (; word != words.end(); ++word) {
    out << "legal " << hand.to_play() << ' ' << hand.legal() << '\n';
    hand.Play(Card(*word));
  }
  if (!Throws([&] { Hand(hand).Play(king::kRifki); })) out << "a card after the end\n";
  constexpr const char* kEndings[] = {"not yet", "-", "misdeal", "even_split"};
  out << "end " << kEndings[hand.ending()];
  for (int points : hand.scores()) out << ' ' << points;
}

void Sample(Turn& turn, const Choice& choice, std::ostream& out) {
  const Hand hand =
      turn.view.has_choice() ? turn.SampleApproximate() : turn.SampleApproximate(choice);
  out << hand.to_play();
  for (int points : Hand(hand).Playout(turn.rng)) out << ' ' << points;
  for (int seat = 0; seat < 4; ++seat) out << ' ' << hand.held(seat);
  out << '\n';
}

std::string Search(Turn& turn, const Words& words) {
  if (turn.view.has_choice()) return SearchCard(turn, words);
  std::vector<Choice> legal;
  std::transform(words.begin(), words.end(), std::back_inserter(legal), ChoiceOf);
  const Choice choice = SearchContract(turn, legal);
  return choice.contract() + (choice.trump().empty() ? "" : ":") + choice.trump();
}

std::string Probe(Turn& turn, const Words& legal) {
  const std::string question = legal[1];
  const Words words(legal.begin() + 2, legal.end());
  std::ostringstream out;
  if (question == "view") Helpers(turn, out);
  if (question == "hand") Replay(turn, words, out);
  if (question == "search") out << Search(turn, words);
  if (question == "sample") {
    for (int left = std::stoi(words[0]); left; --left) Sample(turn, ChoiceOf(words[1]), out);
  }
  return out.str();
}
