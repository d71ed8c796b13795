// A bot that searches: it tries each move on many guesses at the hidden cards.
//
// A sample deals the unseen cards so that they agree with all that was played, and habits.h
// finishes that hand. The guesses that best explain the others' moves are tried most often.
#include "strategy.h"

#include <cmath>

#include "weights.h"

// The work of a decision is counted in cards played and not in time, so that games repeat exactly.
constexpr int kCardsToTry = 250'000, kCardsToWeigh = 120'000;
// The others follow our habits only loosely, and sometimes not at all.
constexpr double kSharpness = 0.2, kWhim = 0.2;
// Hands that pay are few: keep them for cards that beat an equal share by this part of the points.
constexpr double kPatience = 0.06;

// All moves meet the same guesses, so luck cancels out, and each round drops the worse half.
template <typename Guess, typename Try>
int Race(const Turn& turn, int moves, Guess guess, Try points) {
  std::vector<int> field(moves);
  std::iota(field.begin(), field.end(), 0);
  std::vector<double> totals(moves);
  const int rounds = std::ceil(std::log2(moves)), cost = 4 * turn.hand().size() + 4;
  while (field.size() > 1) {
    for (int left = kCardsToTry / rounds; left > 0; left -= field.size() * cost) {
      const auto& guessed = guess();
      for (int move : field) totals[move] += points(guessed, move);
    }
    std::stable_sort(field.begin(), field.end(), [&](int a, int b) { return totals[a] > totals[b]; });
    field.resize((field.size() + 1) / 2);
  }
  return field[0];
}

static const habits::Weights& WeightsFor(const Contract& contract) {
  return kWeights[habits::KindOf(contract)];
}

// How likely the others were to declare and play as they did, had this been the deal.
static double Likelihood(const Turn& turn, const king::Deal& deal) {
  constexpr double kByTrumpsHeld[] = {0.01, 0.01, 0.01, 0.03, 0.4, 3.5, 8, 11};
  const int declarer = turn.view.declarer();
  double odds = kByTrumpsHeld[std::min((deal[declarer] & turn.contract().trumps).size(), 7)];
  const habits::Weights& weights = WeightsFor(turn.contract());
  Hand hand(turn.contract(), deal, declarer, turn.leader());
  for (const king::Play& play : turn.plays()) {
    if (play.seat != turn.seat() && hand.legal() != play.card) {
      double own = 0, all = 0;
      habits::WeighCards(hand, weights, [&](Card card, float weight) {
        const double liking = std::exp(kSharpness * weight);
        all += liking;
        if (card == play.card) own = liking;
      });
      odds *= (1 - kWhim) * own / all + kWhim / hand.legal().size();
    }
    hand.Play(play.card);
  }
  return odds;
}

// One of each run of legal cards that score alike and have no live card between them.
static std::vector<Card> Distinct(const Turn& turn, Cards legal) {
  Cards live = turn.unseen() | turn.hand();
  for (const king::Play& play : turn.trick()) live |= play.card;
  std::vector<Card> cards;
  for (Card card : legal) {
    const Cards lower = live.below(card);
    const bool alike = lower && legal.has(lower.highest()) &&
                       turn.contract().points(lower.highest()) == turn.contract().points(card);
    if (!alike) cards.push_back(card);
  }
  return cards;
}

// Called when you are the declarer.
Choice ChooseContract(Turn& turn, const std::vector<Choice>& legal) {
  std::vector<Contract> contracts;
  for (const Choice& choice : legal) contracts.push_back(turn.contract(choice));
  const auto guess = [&] { return turn.SampleApproximate(legal[0]).deal(); };
  const auto gain = [&](const king::Deal& deal, int move) {
    const Contract& contract = contracts[move];
    Hand hand(contract, deal, turn.seat());
    const bool misdeal = hand.over();
    habits::Finish(hand, WeightsFor(contract));
    // A penalty that you pass over is played later, so compare with an equal share.
    const double above_share = misdeal ? 0 : hand.points()[turn.seat()] - contract.total / 4.0;
    return above_share - kPatience * std::max(contract.total, 0);
  };
  return legal[Race(turn, legal.size(), guess, gain)];
}

// Called on your turn.
std::string PlayCard(Turn& turn, const std::vector<std::string>& legal) {
  const std::vector<Card> cards = Distinct(turn, Cards::Parse(legal));
  if (cards.size() == 1) return cards[0].text();
  std::vector<Hand> guesses;
  std::vector<double> odds;
  for (int left = kCardsToWeigh; left > 0; left -= 30 + turn.plays().size()) {
    guesses.push_back(turn.SampleApproximate());
    odds.push_back(Likelihood(turn, guesses.back().deal()));
  }
  std::discrete_distribution<int> pick(odds.begin(), odds.end());
  const habits::Weights& weights = WeightsFor(turn.contract());
  const auto guess = [&]() -> const Hand& { return guesses[pick(turn.rng)]; };
  const auto points = [&](Hand hand, int move) {
    hand.Play(cards[move]);
    habits::Finish(hand, weights);
    return hand.points()[turn.seat()];
  };
  return cards[Race(turn, cards.size(), guess, points)].text();
}
