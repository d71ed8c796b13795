//! One hand with all four seats' cards, played by the referee's rules.

use super::contract::Breaking;
use super::{Card, Cards, Contract, Suit};

/// Each seat's cards.
pub type Deal = [Cards; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    pub seat: usize,
    pub card: Card,
}

/// Why a hand does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Void {
    Misdeal,
    EvenSplit,
}

#[derive(Clone, Debug)]
pub struct Hand {
    contract: Contract,
    deal: Deal,
    held: Deal,
    taken: Deal,
    points: [i32; 4],
    to_play: usize,
    legal: Cards,
    played: Cards,
    trick: Cards,
    tricks_done: usize,
    /// The suit led to the open trick, and the play that wins it so far.
    open: Option<(Suit, Play)>,
    /// The seat that is in the middle of koz toplama.
    gatherer: Option<usize>,
    /// Whether the suit held back may be led by now.
    broken: bool,
    void: Option<Void>,
}

impl Hand {
    /// The start of a hand, led by the seat that the rules name.
    pub fn new(contract: &Contract, deal: Deal, declarer: usize) -> Hand {
        let two = (0..4).find(|&seat| deal[seat].contains(Card::TWO_OF_DIAMONDS));
        let leader = two.filter(|_| contract.duties.two_of_diamonds_leads);
        Hand::led_by(contract, deal, leader.unwrap_or(declarer))
    }

    pub fn led_by(contract: &Contract, deal: Deal, leader: usize) -> Hand {
        assert!(
            deal[0] | deal[1] | deal[2] | deal[3] == contract.deck
                && deal
                    .iter()
                    .all(|held| 4 * held.len() == contract.deck.len()),
            "a deal gives each seat its own quarter of the deck"
        );
        let mut hand = Hand::unchecked(contract, deal, leader);
        if deal.iter().any(|&held| contract.is_misdeal(held)) {
            hand.void = Some(Void::Misdeal);
        } else {
            hand.legal = hand.legal_from(deal[leader]);
        }
        hand
    }

    pub fn contract(&self) -> &Contract {
        &self.contract
    }

    /// The cards as they were dealt.
    pub fn deal(&self) -> Deal {
        self.deal
    }

    pub fn held(&self, seat: usize) -> Cards {
        self.held[seat]
    }

    /// All the cards played, the open trick's too.
    pub fn played(&self) -> Cards {
        self.played
    }

    /// The cards in the open trick.
    pub fn trick(&self) -> Cards {
        self.trick
    }

    pub fn tricks_done(&self) -> usize {
        self.tricks_done
    }

    pub fn to_play(&self) -> usize {
        self.to_play
    }

    /// None once the hand is over.
    pub fn legal(&self) -> Cards {
        self.legal
    }

    /// The play that wins the open trick so far; none on lead.
    pub fn winning(&self) -> Option<Play> {
        self.open.map(|(_, best)| best)
    }

    pub fn would_win(&self, card: Card) -> bool {
        (self.open).is_none_or(|(_, best)| self.contract.beats(card, best.card))
    }

    pub fn is_over(&self) -> bool {
        self.legal.is_empty()
    }

    pub fn void(&self) -> Option<Void> {
        self.void
    }

    /// What was taken so far, by seat. An even split keeps its equal shares here.
    pub fn points(&self) -> [i32; 4] {
        self.points
    }

    /// The points as they count: all 0 in a void hand.
    pub fn scores(&self) -> [i32; 4] {
        self.void.map_or(self.points, |_| [0; 4])
    }

    /// Panics if the card is not legal.
    #[track_caller]
    pub fn play(&mut self, card: Card) {
        let legal = self.legal;
        assert!(
            legal.contains(card),
            "{card} is not among the legal {legal:?}"
        );
        self.force(card);
    }

    /// Plays random legal cards to the end, and returns the scores.
    pub fn playout(&mut self, rng: &mut fastrand::Rng) -> [i32; 4] {
        while let Some(card) = self.legal.random(rng) {
            self.force(card);
        }
        self.scores()
    }

    pub(super) fn unchecked(contract: &Contract, deal: Deal, leader: usize) -> Hand {
        Hand {
            contract: contract.clone(),
            deal,
            held: deal,
            taken: Deal::default(),
            points: [0; 4],
            to_play: leader,
            legal: Cards::NONE,
            played: Cards::NONE,
            trick: Cards::NONE,
            tricks_done: 0,
            open: None,
            gatherer: None,
            broken: false,
            void: None,
        }
    }

    /// What the seat to play could play now, if it held these cards.
    pub(super) fn legal_from(&self, held: Cards) -> Cards {
        let Some((led, best)) = self.open else {
            return self.leads_from(held);
        };
        let duties = &self.contract.duties;
        let mut cards = held & led;
        if cards.is_empty() {
            cards = (held & duties.discards[0])
                .or(held & duties.discards[1])
                .or(held);
        } else if duties.forced_drop {
            cards = (cards.below(best.card) & self.contract.scoring).or(cards);
        }
        if duties.must_overtrump && (cards - self.contract.trumps).is_empty() {
            cards = cards.above(best.card).or(cards);
        }
        cards
    }

    fn leads_from(&self, held: Cards) -> Cards {
        let duties = &self.contract.duties;
        let (others, top_trumps) = (held - duties.held_back, held & duties.top_trumps);
        if others.is_empty() {
            held
        } else if self.gatherer == Some(self.to_play) && !top_trumps.is_empty() {
            top_trumps
        } else if self.broken {
            held
        } else if top_trumps == duties.top_trumps {
            others | top_trumps
        } else {
            others
        }
    }

    pub(super) fn force(&mut self, card: Card) {
        let (seat, duties) = (self.to_play, &self.contract.duties);
        if self.open.is_none() {
            let may_gather = !self.broken || self.gatherer == Some(seat);
            self.gatherer = (may_gather && duties.top_trumps.contains(card)).then_some(seat);
        }
        let (led, best) = self.open.get_or_insert((card.suit(), Play { seat, card }));
        if self.contract.beats(card, best.card) {
            *best = Play { seat, card };
        }
        self.broken |= duties.held_back.contains(card)
            && match duties.broken_by {
                Breaking::AnyPlay => true,
                Breaking::Ruff => card.suit() != *led,
                Breaking::Nothing => false,
            };
        let winner = best.seat;
        self.held[seat] -= card;
        self.played |= card;
        self.trick |= card;
        self.to_play = (seat + 1) % 4;
        if self.trick.len() == 4 {
            self.take_trick(winner);
        } else {
            self.legal = self.legal_from(self.held[self.to_play]);
        }
    }

    fn take_trick(&mut self, winner: usize) {
        let (contract, scoring) = (&self.contract, self.contract.scoring);
        let for_cards: i32 = (self.trick & scoring)
            .iter()
            .map(|card| contract.points(card))
            .sum();
        self.points[winner] += contract.trick_points[self.tricks_done] + for_cards;
        self.taken[winner] |= self.trick;
        self.tricks_done += 1;
        (self.to_play, self.trick, self.open) = (winner, Cards::NONE, None);
        self.legal = self.leads_from(self.held[winner]);
        if contract.duties.ends_with_last_card && (scoring - self.played).is_empty() {
            self.legal = Cards::NONE;
            let is_share = |taken: &Cards| 4 * (*taken & scoring).len() == scoring.len();
            if contract.duties.even_split_voids && self.taken.iter().all(is_share) {
                self.void = Some(Void::EvenSplit);
            }
        }
    }
}
