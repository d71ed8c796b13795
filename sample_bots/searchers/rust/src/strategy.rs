//! A bot that searches: it tries each move on many guesses at the hidden cards.
//!
//! A sample deals the unseen cards so that they agree with all that was played, and `playout`
//! finishes that hand at random. Seats that play with more sense there make a stronger bot.

use crate::king::{Card, Cards, Choice, Contract, Hand, Turn};

/// The work is counted in guesses and not in time, so that games repeat exactly.
const GUESSES: usize = 500;

#[derive(Default)]
pub struct Strategy {}

impl Strategy {
    /// Called when you are the declarer.
    pub fn choose_contract(&mut self, turn: &mut Turn, legal: &[Choice]) -> Choice {
        let guess = |_| turn.sample_approximate_for(&legal[0]).deal();
        let deals: Vec<_> = (0..GUESSES).map(guess).collect();
        let gain = |choice: &&Choice| -> i32 {
            let (contract, seat) = (Contract::new(turn.rules, choice), turn.seat());
            let hands = deals.iter().map(|&deal| Hand::new(&contract, deal, seat));
            // A penalty that you pass over is played later, so compare with an equal share.
            let above_share = |mut hand: Hand| {
                let points = hand.playout(&mut turn.rng)[seat];
                hand.void().map_or(4 * points - contract.total, |_| 0)
            };
            hands.map(above_share).sum()
        };
        legal.iter().max_by_key(gain).unwrap().clone()
    }

    /// Called on your turn. Every card meets the same guesses, so luck cancels out.
    pub fn play_card(&mut self, turn: &mut Turn, legal: &[String]) -> String {
        let guesses: Vec<_> = (0..GUESSES).map(|_| turn.sample_approximate()).collect();
        let points = |&card: &Card| -> i32 {
            let try_card = |mut hand: Hand| {
                hand.play(card);
                hand.playout(&mut turn.rng);
                hand.points()[turn.seat()]
            };
            guesses.iter().cloned().map(try_card).sum()
        };
        let best = Cards::parse(legal).iter().max_by_key(points);
        best.unwrap().to_string()
    }
}
