// The rules in force, from what the referee says of them.
#pragma once

#include "bot.pb.h"
#include "hand.h"

namespace king {

class Rules {
 public:
  explicit Rules(const v1::Ruleset& ruleset)
      : ruleset_(ruleset), deck_(Cards::Parse(ruleset.deck())), exact_(IsKnown()) {}

  // False for a plugin's game. A Hand then has the right deck and points, but no duty beyond
  // following suit, and is never void or over early.
  bool exact() const { return exact_; }
  Cards deck() const { return deck_; }

  Contract Find(const v1::Choice& choice) const {
    for (const v1::Contract& listed : ruleset_.contracts()) {
      if (listed.id() != choice.contract()) continue;
      Contract contract;
      contract.deck = deck_;
      for (Suit suit : kSuits) {
        if (choice.trump() == kSuitLetters.substr(suit, 1)) contract.trumps = Cards::Of(suit);
      }
      if (listed.has_trump() != bool(contract.trumps)) {
        throw std::invalid_argument(listed.id() + " cannot have the trump \"" + choice.trump() + '"');
      }
      for (const auto& [text, points] : listed.card_points()) {
        contract.scoring |= Card(text);
        contract.total += contract.card_points[Card(text).index()] = points;
      }
      for (int trick = 0; trick < listed.trick_points_size(); ++trick) {
        contract.total += contract.trick_points.at(trick) = listed.trick_points(trick);
      }
      if (exact_ && name() == "russian") AddRussianDuties(listed.id(), contract);
      if (exact_ && name() != "russian") AddTurkishDuties(listed.id(), contract);
      return contract;
    }
    throw std::invalid_argument(name() + " has no contract \"" + choice.contract() + '"');
  }

 private:
  const std::string& name() const { return ruleset_.name(); }

  static void AddRussianDuties(const std::string& id, Contract& contract) {
    const std::string subject = id.substr(id.find('_') + 1);
    if (subject == "king") contract.discards[0] = kRifki;
    if (subject == "king" || subject == "hearts") {
      contract.held_back = Cards::Of(kHearts);
      contract.may_lead = Contract::kLastOfAll;
    }
  }

  void AddTurkishDuties(const std::string& id, Contract& contract) const {
    contract.discards[0] = contract.scoring | contract.trumps;
    contract.two_of_diamonds_leads = Is("first_lead", "two_of_diamonds");
    contract.ends_with_last_card = bool(contract.scoring);
    contract.forced_drop = id != "no_hearts" && Is("forced_drop", "true");
    contract.even_split_voids = Setting("even_split_voids").find('"' + id + '"') != id.npos;
    if ((id == "no_hearts" || id == "rifki") && Is("hearts_must_be_broken", "true")) {
      contract.held_back = Cards::Of(kHearts);
      contract.may_lead = Contract::kOncePlayed;
    }
    if (id == "rifki") {
      contract.bare_rifki_misdeal = true;
      if (Is("rifki_discard", "free")) contract.discards[0] = {};
      if (Is("rifki_discard", "king_else_heart")) contract.discards[1] = Cards::Of(kHearts);
    }
    if (id == "trump") {
      contract.held_back = contract.trumps;
      if (Is("trumps_must_be_broken", "by_ruff")) contract.may_lead = Contract::kOnceRuffed;
      if (Is("trumps_must_be_broken", "by_any_trump")) contract.may_lead = Contract::kOncePlayed;
      contract.koz_toplama = Is("koz_toplama", "true");
      contract.must_overtrump = Is("must_overtrump", "true");
      contract.no_honour_misdeal = Is("no_honour_misdeal", "true");
    }
  }

  // A plugin may borrow a name, and a later arena may add a house rule.
  bool IsKnown() const {
    std::string ids;
    for (const v1::Contract& contract : ruleset_.contracts()) ids += contract.id() + ' ';
    if (name() == "russian") {
      return ruleset_.settings().empty() &&
             ids == "no_tricks no_hearts no_boys no_queens no_last_two no_king take_tricks "
                    "take_hearts take_boys take_queens take_last_two take_king ";
    }
    constexpr std::string_view kSwitches =
        " hearts_must_be_broken=true hearts_must_be_broken=false forced_drop=true forced_drop=false"
        " rifki_discard=free rifki_discard=king rifki_discard=king_else_heart"
        " trumps_must_be_broken=by_ruff trumps_must_be_broken=by_any_trump trumps_must_be_broken=no"
        " koz_toplama=true koz_toplama=false must_overtrump=true must_overtrump=false"
        " no_honour_misdeal=true no_honour_misdeal=false opening_penalties=true"
        " opening_penalties=false first_lead=declarer first_lead=two_of_diamonds ";
    for (const auto& [key, value] : ruleset_.settings()) {
      if (key == "even_split_voids" || key.rfind("points.", 0) == 0) continue;
      if (kSwitches.find(' ' + key + '=' + value + ' ') == kSwitches.npos) return false;
    }
    return (name() == "dejenere" || name() == "classic") &&
           ids == "no_tricks no_hearts no_queens no_men rifki no_last_two trump ";
  }

  std::string Setting(const std::string& key) const {
    const auto found = ruleset_.settings().find(key);
    return found == ruleset_.settings().end() ? "" : found->second;
  }
  bool Is(const std::string& key, const char* value) const { return Setting(key) == value; }

  const v1::Ruleset& ruleset_;
  Cards deck_;
  bool exact_;
};

}  // namespace king
