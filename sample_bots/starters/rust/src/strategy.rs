//! Your bot is these two functions. Each must return one entry of `legal`.
//!
//! `turn.view` is all that your seat knows; proto/bot.proto explains every field, and README.md
//! shows what else `turn` can tell you. A card is its rank and then its suit: "QS" is the queen of
//! spades. Whatever you print goes to your log.

use crate::king::{Cards, Choice, Suit, Turn};

/// Made once, before the bot reports ready. Keep here whatever you load or remember.
#[derive(Default)]
pub struct Strategy {}

impl Strategy {
    /// Called when you are the declarer.
    pub fn choose_contract(&mut self, turn: &mut Turn, legal: &[Choice]) -> Choice {
        let is_long = |suit| (turn.hand() & suit).len() >= 5;
        legal
            .iter()
            .find(|choice| Suit::from_letter(&choice.trump).is_some_and(is_long))
            .unwrap_or_else(|| &legal[turn.rng.usize(..legal.len())])
            .clone()
    }

    /// Called on your turn. This one plays high when the contract pays, and else low.
    pub fn play_card(&mut self, turn: &mut Turn, legal: &[String]) -> String {
        let cards = Cards::parse(legal).iter();
        let pays = turn.contract().total > 0;
        let card = if pays { cards.max() } else { cards.min() };
        card.expect("some card is legal").to_string()
    }
}
