//! Guesses at the hidden cards. `Turn::sample` is the way to call it.
//!
//! A seat cannot hold a card that would have made one of its plays illegal. Among the deals that
//! remain, all are equally likely.

use super::{Card, Cards, Deal, Hand, Turn};

pub(super) struct Sampler {
    /// The cards whose seat is known, played or not.
    known: Deal,
    unseen: Vec<Card>,
    /// The other three seats, and by their place here, what each may hold and how many.
    others: [usize; 3],
    may_hold: [Cards; 3],
    room: [usize; 3],
    /// `ways[next][a][b]` is how many ways there are to deal the cards from `next` on, with `a` of
    /// them for the first other seat, `b` for the second and the rest for the third.
    ways: Vec<[[f64; 14]; 14]>,
}

impl Sampler {
    /// The 2♦ goes to `two_holder`, if there is one and it can.
    pub fn new(turn: &Turn, two_holder: Option<usize>) -> Sampler {
        let mut known = Deal::default();
        known[turn.seat()] = turn.hand();
        for play in turn.plays() {
            known[play.seat] |= play.card;
        }
        let others = [1, 2, 3].map(|step| (turn.seat() + step) % 4);
        let room = others.map(|seat| known[turn.seat()].len().saturating_sub(known[seat].len()));
        assert!(
            room.iter().sum::<usize>() == turn.unseen().len(),
            "the view's cards do not make a quarter of the deck a seat"
        );
        let possible = possible_cards(turn, known);
        // A position that was set up by hand may have any leader and any declarer.
        let mut seated = [two_holder, None].into_iter().map(|holder| {
            let may_hold = others.map(|seat| match holder {
                Some(holder) if holder != seat => possible[seat] - Card::TWO_OF_DIAMONDS,
                _ => possible[seat],
            });
            let (unseen, ways) = (turn.unseen().iter().collect(), Vec::new());
            Sampler {
                known,
                unseen,
                others,
                may_hold,
                room,
                ways,
            }
            .counted()
        });
        seated
            .find(|sampler| sampler.ways[0][room[0]][room[1]] > 0.0)
            .expect("some deal agrees with the cards played")
    }

    /// The cards as they may have been dealt. Misdeals and koz toplama depend on several cards at
    /// once, so the caller still has to replay the hand.
    pub fn draw(&self, rng: &mut fastrand::Rng) -> Deal {
        let (mut deal, mut room) = (self.known, self.room);
        for (next, &card) in self.unseen.iter().enumerate() {
            let [a, b, c] = self.ways_to_give(next, room[0], room[1]);
            let draw = f64::from(rng.u32(..)) / 2f64.powi(32) * (a + b + c);
            let other = usize::from(draw >= a) + usize::from(draw >= a + b);
            deal[self.others[other]] |= card;
            room[other] -= 1;
        }
        deal
    }

    fn counted(mut self) -> Sampler {
        self.ways = vec![[[0.0; 14]; 14]; self.unseen.len() + 1];
        self.ways[self.unseen.len()][0][0] = 1.0;
        for next in (0..self.unseen.len()).rev() {
            for a in 0..=self.room[0] {
                for b in 0..=self.room[1] {
                    self.ways[next][a][b] = self.ways_to_give(next, a, b).iter().sum();
                }
            }
        }
        self
    }

    fn ways_to_give(&self, next: usize, a: usize, b: usize) -> [f64; 3] {
        let may = self.may_hold.map(|cards| cards.contains(self.unseen[next]));
        let rest = &self.ways[next + 1];
        [
            if may[0] && a > 0 { rest[a - 1][b] } else { 0.0 },
            if may[1] && b > 0 { rest[a][b - 1] } else { 0.0 },
            if may[2] { rest[a][b] } else { 0.0 },
        ]
    }
}

/// By seat, the unseen cards that would have left all its plays legal.
fn possible_cards(turn: &Turn, known: Deal) -> Deal {
    let mut possible = [turn.unseen(); 4];
    if turn.plays().is_empty() {
        return possible;
    }
    let mut hand = Hand::unchecked(turn.contract(), known, turn.leader());
    // Holding these can permit a lead. Any other card only ever forbids.
    let top_trumps = turn.contract().duties.top_trumps & turn.unseen();
    for play in turn.plays() {
        let permits = |held| hand.legal_from(held).contains(play.card);
        let fits = |&card: &Card| {
            let held = hand.held(play.seat) | card;
            permits(held) || permits(held | top_trumps)
        };
        possible[play.seat] = possible[play.seat].iter().filter(fits).collect();
        hand.force(play.card);
    }
    possible
}
