// Your seat's view with typed cards, and guesses at the rest.
#pragma once

#include "rules.h"
#include "sampler.h"

namespace king {

// What a decision may depend on. It refers to the request, so do not keep it for a later turn.
class Turn {
 public:
  const v1::View& view;      // your cards, the tricks so far, the scores and the clock
  const v1::Ruleset& rules;  // the contracts and how each one scores
  std::mt19937 rng;          // take all your randomness from here, and games repeat exactly

  Turn(const v1::View& view, const v1::Ruleset& rules)
      : view(view), rules(rules), rng(view.seed()), known_(rules), hand_(Cards::Parse(view.hand())) {
    if (view.has_choice()) contract_ = known_.Find(view.choice());
    for (const v1::Trick& trick : view.tricks()) {
      for (const v1::Play& play : trick.plays()) Add(play);
    }
    for (const v1::Play& play : view.current_trick()) Add(play);
  }

  // What is being played. While it is being chosen, this has no points and no trumps.
  const Contract& contract() const { return contract_; }
  Contract contract(const v1::Choice& choice) const { return known_.Find(choice); }
  int seat() const { return view.seat(); }
  Cards hand() const { return hand_; }
  // The cards in the other three hands.
  Cards unseen() const { return known_.deck() - hand_ - played_; }
  // All of this hand's plays in order, and those of the open trick.
  const std::vector<Play>& plays() const { return plays_; }
  std::vector<Play> trick() const { return {plays_.end() - plays_.size() % 4, plays_.end()}; }
  // The seat that led the first trick, or is about to.
  int leader() const { return plays_.empty() ? seat() : plays_[0].seat; }

  // Whether that seat has failed to follow that suit.
  bool out_of(int seat, Suit suit) const { return out_of_.at(seat)[suit]; }

  // The play that wins the open trick so far; none on lead.
  std::optional<Play> winning() const {
    std::optional<Play> best;
    for (const Play& play : trick()) {
      if (!best || contract_.Beats(play.card, best->card)) best = play;
    }
    return best;
  }

  // Whether this card would beat all that is in the trick so far, as any lead does.
  bool would_win(Card card) const {
    const std::optional<Play> best = winning();
    return !best || contract_.Beats(card, best->card);
  }

  // Whether this kit knows the rules in force. It does not know a plugin's.
  bool can_simulate() const { return known_.exact(); }

  // This hand as it stands, with the hidden cards guessed to agree with all that you have seen.
  Hand Sample() { return RequireExact(), SampleApproximate(); }
  // For the declarer: the start of a hand of `choice`, on a guessed deal. It may be a misdeal.
  Hand Sample(const v1::Choice& choice) { return RequireExact(), SampleApproximate(choice); }

  // The same, but without can_simulate() these give a game with the right points and no duty but
  // to follow suit, where Sample throws.
  Hand SampleApproximate() {
    if (!view.has_choice()) {
      throw std::logic_error("no contract is chosen yet; say which to try: Sample(choice)");
    }
    for (int tries = 0; tries < 100000; ++tries) {
      if (std::optional<Hand> hand = Replay(Draw())) return *hand;
    }
    throw std::invalid_argument("no deal agrees with the cards played");
  }
  Hand SampleApproximate(const v1::Choice& choice) {
    if (view.has_choice()) throw std::logic_error("the contract is chosen; call Sample()");
    return Hand(contract(choice), Draw(), view.declarer());
  }

 private:
  void Add(const v1::Play& play) {
    const Card card(play.card());
    plays_.push_back({int(play.seat()), card});
    played_ |= card;
    const Suit led = plays_[(plays_.size() - 1) / 4 * 4].card.suit();
    out_of_.at(play.seat())[led] |= card.suit() != led;
  }

  void RequireExact() const {
    if (can_simulate()) return;
    throw std::logic_error("this kit does not know the ruleset \"" + rules.name() +
                           "\". Check can_simulate() first, or call SampleApproximate");
  }

  Deal Draw() {
    if (!sampler_) sampler_.emplace(contract_, plays_, seat(), hand_, unseen(), TwoHolder());
    return sampler_->Draw(rng);
  }

  // The 2♦ decides who declares first in a match, and under one house rule who leads.
  std::optional<int> TwoHolder() const {
    if (contract_.two_of_diamonds_leads) return leader();
    if (can_simulate() && view.history().empty() && view.choices_left_size()) return view.declarer();
    return std::nullopt;
  }

  // This hand as it stands, had that been the deal; none if it could not have gone as it did.
  std::optional<Hand> Replay(const Deal& deal) const {
    Hand hand(contract_, deal, view.declarer(), leader());
    for (const Play& play : plays_) {
      if (!hand.legal().has(play.card)) return std::nullopt;
      hand.Play(play.card);
    }
    return hand.over() ? std::nullopt : std::optional(hand);
  }

  Rules known_;
  Contract contract_;
  Cards hand_, played_;
  std::vector<Play> plays_;
  std::array<std::array<bool, 4>, 4> out_of_{};
  std::optional<Sampler> sampler_;
};

}  // namespace king
