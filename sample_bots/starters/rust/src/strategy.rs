//! Your bot is these two functions. Each must return one entry of `legal`.
//!
//! `turn.view` is all that your seat knows; proto/bot.proto explains every field. A card is its
//! rank and then its suit: "QS" is the queen of spades. Whatever you print goes to your log.

use crate::Turn;
use crate::king::Choice;

/// Made once, before the bot reports ready. Keep here whatever you load or remember.
#[derive(Default)]
pub struct Strategy {}

impl Strategy {
    /// Called when you are the declarer.
    pub fn choose_contract(&mut self, turn: &mut Turn, legal: &[Choice]) -> Choice {
        let hand = &turn.view.hand;
        let length = |suit: &str| hand.iter().filter(|card| card.ends_with(suit)).count();
        legal
            .iter()
            .find(|choice| !choice.trump.is_empty() && length(&choice.trump) >= 5)
            .unwrap_or_else(|| &legal[turn.rng.usize(..legal.len())])
            .clone()
    }

    /// Called on your turn. This one plays high when there are trumps, and else low.
    pub fn play_card(&mut self, turn: &mut Turn, legal: &[String]) -> String {
        let contract = turn.view.choice.as_ref().expect("a contract is chosen");
        let card = if contract.trump.is_empty() {
            legal.iter().min_by_key(|card| rank(card))
        } else {
            legal.iter().max_by_key(|card| rank(card))
        };
        card.expect("some card is legal").clone()
    }
}

fn rank(card: &str) -> usize {
    "23456789TJQKA".find(&card[..1]).expect("a known rank")
}
