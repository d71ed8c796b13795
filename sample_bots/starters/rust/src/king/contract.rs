//! A contract under the rules in force, from what the referee says of them.

use super::{Card, Cards, Choice, Ruleset, Suit};

/// What a hand is played for, with its trump suit.
#[derive(Clone, Debug)]
pub struct Contract {
    /// The cards in play.
    pub deck: Cards,
    /// The whole suit, or none.
    pub trumps: Cards,
    /// The cards that have points.
    pub scoring: Cards,
    /// For the first trick, the second, and so on.
    pub trick_points: [i32; 13],
    /// All that one hand gives out: below 0 in a penalty.
    pub total: i32,
    card_points: [i32; 64],
    pub(super) duties: Duties,
}

/// All but following suit. Under rules that this kit does not know there are none.
#[derive(Clone, Debug, Default)]
pub(super) struct Duties {
    /// A suit that may not be led while another is held, until it is broken.
    pub held_back: Cards,
    pub broken_by: Breaking,
    /// With no card of the suit led: the first of these that is held.
    pub discards: [Cards; 2],
    /// The A, K and Q of trumps, where they allow koz toplama.
    pub top_trumps: Cards,
    pub forced_drop: bool,
    pub must_overtrump: bool,
    pub two_of_diamonds_leads: bool,
    pub ends_with_last_card: bool,
    pub even_split_voids: bool,
    pub bare_rifki_misdeal: bool,
    pub no_honour_misdeal: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Breaking {
    #[default]
    AnyPlay,
    Ruff,
    Nothing,
}

impl Contract {
    /// Panics if the rules have no such choice.
    pub fn new(rules: &Ruleset, choice: &Choice) -> Contract {
        let trump = Suit::from_letter(&choice.trump);
        let listed = (rules.contracts.iter())
            .find(|listed| listed.id == choice.contract && listed.has_trump == trump.is_some())
            .unwrap_or_else(|| panic!("{} has no {choice:?}", rules.name));
        let mut contract = Contract {
            deck: Cards::parse(&rules.deck),
            trumps: trump.map_or(Cards::NONE, Cards::from),
            scoring: Cards::parse(listed.card_points.keys()),
            trick_points: [0; 13],
            total: listed
                .card_points
                .values()
                .chain(&listed.trick_points)
                .sum(),
            card_points: [0; 64],
            duties: Duties::default(),
        };
        contract.trick_points[..listed.trick_points.len()].copy_from_slice(&listed.trick_points);
        for card in contract.scoring {
            contract.card_points[card.index()] = listed.card_points[&card.to_string()];
        }
        if is_turkish(rules) {
            contract.duties = turkish_duties(rules, &listed.id, &contract);
        } else if is_russian(rules) {
            contract.duties = russian_duties(&listed.id);
        }
        contract
    }

    /// For taking this card.
    pub fn points(&self, card: Card) -> i32 {
        self.card_points[card.index()]
    }

    /// Whether `card` takes a trick from `best`.
    pub fn beats(&self, card: Card, best: Card) -> bool {
        if card.suit() == best.suit() {
            card.rank() > best.rank()
        } else {
            self.trumps.contains(card)
        }
    }

    pub(super) fn is_misdeal(&self, held: Cards) -> bool {
        let bare_rifki = held.contains(Card::RIFKI) && held.below(Card::RIFKI).is_empty();
        let no_honour = (held & Cards::from_rank(Card::JACK)).is_empty();
        self.duties.bare_rifki_misdeal && bare_rifki || self.duties.no_honour_misdeal && no_honour
    }
}

fn turkish_duties(rules: &Ruleset, id: &str, contract: &Contract) -> Duties {
    let setting = |name| rules.settings.get(name).map_or("", String::as_str);
    let on = |name| setting(name) == "true";
    let mut duties = Duties {
        discards: [contract.scoring | contract.trumps, Cards::NONE],
        forced_drop: id != "no_hearts" && on("forced_drop"),
        two_of_diamonds_leads: setting("first_lead") == "two_of_diamonds",
        ends_with_last_card: !contract.scoring.is_empty(),
        even_split_voids: setting("even_split_voids").contains(&format!("{id:?}")),
        bare_rifki_misdeal: id == "rifki",
        ..Duties::default()
    };
    if matches!(id, "no_hearts" | "rifki") && on("hearts_must_be_broken") {
        duties.held_back = Suit::Hearts.into();
    }
    match (id, setting("rifki_discard")) {
        ("rifki", "free") => duties.discards[0] = Cards::NONE,
        ("rifki", "king_else_heart") => duties.discards[1] = Suit::Hearts.into(),
        _ => {}
    }
    if id == "trump" {
        (duties.held_back, duties.broken_by) = match setting("trumps_must_be_broken") {
            "by_ruff" => (contract.trumps, Breaking::Ruff),
            "by_any_trump" => (contract.trumps, Breaking::AnyPlay),
            _ => (Cards::NONE, Breaking::AnyPlay),
        };
        if on("koz_toplama") {
            duties.top_trumps = contract.trumps & Cards::from_rank(Card::QUEEN);
        }
        duties.must_overtrump = on("must_overtrump");
        duties.no_honour_misdeal = on("no_honour_misdeal");
    }
    duties
}

fn russian_duties(id: &str) -> Duties {
    let mut duties = Duties::default();
    if id.ends_with("_hearts") || id.ends_with("_king") {
        (duties.held_back, duties.broken_by) = (Suit::Hearts.into(), Breaking::Nothing);
    }
    if id.ends_with("_king") {
        duties.discards[0] = Card::RIFKI.into();
    }
    duties
}

/// The name is not enough: a plugin may borrow it, and a later arena may add a house rule.
pub(super) fn is_turkish(rules: &Ruleset) -> bool {
    let is_known = |(name, value): (&String, &String)| match name.as_str() {
        "hearts_must_be_broken"
        | "forced_drop"
        | "koz_toplama"
        | "must_overtrump"
        | "no_honour_misdeal"
        | "opening_penalties" => matches!(&**value, "true" | "false"),
        "rifki_discard" => matches!(&**value, "free" | "king" | "king_else_heart"),
        "trumps_must_be_broken" => matches!(&**value, "by_ruff" | "by_any_trump" | "no"),
        "first_lead" => matches!(&**value, "declarer" | "two_of_diamonds"),
        _ => name == "even_split_voids" || name.starts_with("points."),
    };
    let ids = "no_tricks no_hearts no_queens no_men rifki no_last_two trump";
    matches!(&*rules.name, "dejenere" | "classic")
        && has_contracts(rules, ids)
        && rules.settings.iter().all(is_known)
}

pub(super) fn is_russian(rules: &Ruleset) -> bool {
    let ids = "no_tricks no_hearts no_boys no_queens no_last_two no_king \
               take_tricks take_hearts take_boys take_queens take_last_two take_king";
    rules.name == "russian" && has_contracts(rules, ids) && rules.settings.is_empty()
}

fn has_contracts(rules: &Ruleset, ids: &str) -> bool {
    rules.contracts.iter().map(|c| &c.id).eq(ids.split(' '))
}
