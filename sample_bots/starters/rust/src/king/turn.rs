//! Your seat's view with typed cards, and guesses at the rest.

use super::contract::{is_russian, is_turkish};
use super::sampler::Sampler;
use super::{Card, Cards, Choice, Contract, Deal, Hand, Play, Ruleset, Suit, View};

/// What a decision may depend on.
pub struct Turn<'a> {
    /// Your cards, the tricks so far, the scores and the clock.
    pub view: View,
    /// The contracts and how each one scores.
    pub rules: &'a Ruleset,
    /// Take all your randomness from here, and games repeat exactly.
    pub rng: fastrand::Rng,
    contract: Option<Contract>,
    hand: Cards,
    unseen: Cards,
    plays: Vec<Play>,
    exact: bool,
    sampler: Option<Sampler>,
}

impl<'a> Turn<'a> {
    pub fn new(view: View, rules: &'a Ruleset) -> Turn<'a> {
        let plays: Vec<Play> = (view.tricks.iter())
            .flat_map(|trick| &trick.plays)
            .chain(&view.current_trick)
            .map(|play| Play {
                seat: play.seat as usize,
                card: play.card.parse().unwrap(),
            })
            .collect();
        let played: Cards = plays.iter().map(|play| play.card).collect();
        let hand = Cards::parse(&view.hand);
        Turn {
            rng: fastrand::Rng::with_seed(view.seed.into()),
            contract: view.choice.as_ref().map(|made| Contract::new(rules, made)),
            unseen: Cards::parse(&rules.deck) - hand - played,
            exact: is_turkish(rules) || is_russian(rules),
            sampler: None,
            view,
            rules,
            hand,
            plays,
        }
    }

    /// What is being played. Panics while it is being chosen.
    #[track_caller]
    pub fn contract(&self) -> &Contract {
        (self.contract.as_ref())
            .expect("no contract is chosen yet; use Contract::new or sample_for")
    }

    pub fn seat(&self) -> usize {
        self.view.seat as usize
    }

    pub fn hand(&self) -> Cards {
        self.hand
    }

    /// The cards in the other three hands.
    pub fn unseen(&self) -> Cards {
        self.unseen
    }

    /// All of this hand's plays, in order.
    pub fn plays(&self) -> &[Play] {
        &self.plays
    }

    /// The plays of the open trick.
    pub fn trick(&self) -> &[Play] {
        &self.plays[self.plays.len() / 4 * 4..]
    }

    /// The seat that led the first trick, or is about to.
    pub fn leader(&self) -> usize {
        self.plays.first().map_or(self.seat(), |play| play.seat)
    }

    /// Whether that seat has failed to follow that suit.
    pub fn out_of(&self, seat: usize, suit: Suit) -> bool {
        (self.plays.chunks(4))
            .filter(|trick| trick[0].card.suit() == suit)
            .flatten()
            .any(|play| play.seat == seat && play.card.suit() != suit)
    }

    /// The play that wins the open trick so far; none on lead.
    pub fn winning(&self) -> Option<Play> {
        self.trick().iter().copied().reduce(|best, play| {
            let wins = self.contract().beats(play.card, best.card);
            if wins { play } else { best }
        })
    }

    /// Whether this card would beat all that is in the trick so far, as any lead does.
    pub fn would_win(&self, card: Card) -> bool {
        (self.winning()).is_none_or(|best| self.contract().beats(card, best.card))
    }

    /// Whether this kit knows the rules in force. It does not know a plugin's.
    pub fn can_simulate(&self) -> bool {
        self.exact
    }

    /// This hand as it stands, with the hidden cards guessed to agree with all that you have seen.
    #[track_caller]
    pub fn sample(&mut self) -> Hand {
        self.require_exact();
        self.sample_approximate()
    }

    /// For the declarer: the start of a hand of `choice`, on a guessed deal. It may be a misdeal.
    #[track_caller]
    pub fn sample_for(&mut self, choice: &Choice) -> Hand {
        self.require_exact();
        self.sample_approximate_for(choice)
    }

    /// Where `sample` panics for want of `can_simulate`, this gives a game with the right points
    /// and no duty but to follow suit.
    #[track_caller]
    pub fn sample_approximate(&mut self) -> Hand {
        for _ in 0..100_000 {
            let deal = self.draw();
            if let Some(hand) = self.replay(deal) {
                return hand;
            }
        }
        panic!("no deal agrees with the cards played")
    }

    #[track_caller]
    pub fn sample_approximate_for(&mut self, choice: &Choice) -> Hand {
        assert!(
            self.contract.is_none(),
            "the contract is chosen; call sample"
        );
        let contract = Contract::new(self.rules, choice);
        Hand::new(&contract, self.draw(), self.view.declarer as usize)
    }

    #[track_caller]
    fn require_exact(&self) {
        assert!(
            self.exact,
            "this kit does not know the ruleset {:?}. Check can_simulate first, or call \
             sample_approximate",
            self.rules.name
        );
    }

    fn draw(&mut self) -> Deal {
        if self.sampler.is_none() {
            self.sampler = Some(Sampler::new(self, self.two_holder()));
        }
        self.sampler.as_ref().unwrap().draw(&mut self.rng)
    }

    /// The 2♦ decides who declares first in a match, and under one house rule who leads.
    fn two_holder(&self) -> Option<usize> {
        if (self.contract.as_ref()).is_some_and(|c| c.duties.two_of_diamonds_leads) {
            return Some(self.leader());
        }
        let opens_match = self.view.history.is_empty() && !self.view.choices_left.is_empty();
        (self.exact && opens_match).then_some(self.view.declarer as usize)
    }

    /// This hand as it stands, had that been the deal; none if it could not have gone as it did.
    fn replay(&self, deal: Deal) -> Option<Hand> {
        let mut hand = Hand::led_by(self.contract(), deal, self.leader());
        for play in &self.plays {
            if !hand.legal().contains(play.card) {
                return None;
            }
            hand.play(play.card);
        }
        (!hand.is_over()).then_some(hand)
    }
}
