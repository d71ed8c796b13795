//! A card, and a set of cards that fits in one machine word.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};
use std::str::FromStr;

const RANKS: &str = "23456789TJQKA";
const SUITS: &str = "CDHS";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

    pub fn letter(self) -> &'static str {
        &SUITS[self as usize..][..1]
    }

    pub fn from_letter(letter: &str) -> Option<Suit> {
        Suit::ALL.into_iter().find(|suit| suit.letter() == letter)
    }
}

/// Cards are ordered by rank, and then by suit. One prints and parses as its two letters: "QS".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card {
    rank: u8,
    suit: Suit,
}

impl Card {
    pub const JACK: u8 = 11;
    pub const QUEEN: u8 = 12;
    pub const KING: u8 = 13;
    pub const ACE: u8 = 14;
    pub const RIFKI: Card = Card::new(Card::KING, Suit::Hearts);
    pub const TWO_OF_DIAMONDS: Card = Card::new(2, Suit::Diamonds);

    pub const fn new(rank: u8, suit: Suit) -> Card {
        assert!(2 <= rank && rank <= Card::ACE, "a rank is 2 to 14");
        Card { rank, suit }
    }

    /// From 2 to 14.
    pub fn rank(self) -> u8 {
        self.rank
    }

    pub fn suit(self) -> Suit {
        self.suit
    }

    /// Below 64, for your own tables.
    pub fn index(self) -> usize {
        16 * self.suit as usize + self.rank as usize
    }
}

impl FromStr for Card {
    type Err = String;

    fn from_str(text: &str) -> Result<Card, String> {
        text.split_at_checked(1)
            .and_then(|(rank, suit)| Some((RANKS.find(rank)?, Suit::from_letter(suit)?)))
            .map(|(place, suit)| Card::new(place as u8 + 2, suit))
            .ok_or_else(|| format!("{text:?} is not a card like QS or TD"))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rank = &RANKS[self.rank as usize - 2..][..1];
        write!(f, "{rank}{}", self.suit.letter())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set with `&`, `|` and `-`. It gives clubs, diamonds, hearts and spades, each from low to high.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cards(u64);

impl Cards {
    pub const NONE: Cards = Cards(0);

    /// From a list of texts, such as `legal`. Panics if one is no card.
    pub fn parse(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Cards {
        let card = |text: &str| text.parse::<Card>().unwrap();
        texts.into_iter().map(|text| card(text.as_ref())).collect()
    }

    /// The four cards of this rank, and all that are higher.
    pub fn from_rank(rank: u8) -> Cards {
        Cards((0x8000 - (1 << rank)) * 0x0001_0001_0001_0001)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn contains(self, card: Card) -> bool {
        !(self & card).is_empty()
    }

    pub fn iter(self) -> Iter {
        Iter(self.0)
    }

    /// Those of the card's own suit that are higher.
    pub fn above(self, card: Card) -> Cards {
        self & card.suit & Cards(!1 << card.index())
    }

    /// Those of the card's own suit that are lower.
    pub fn below(self, card: Card) -> Cards {
        self & card.suit & Cards((1 << card.index()) - 1)
    }

    /// These cards, or the others if there are none.
    pub fn or(self, others: Cards) -> Cards {
        if self.is_empty() { others } else { self }
    }

    /// One of them, all equally likely.
    pub fn random(self, rng: &mut fastrand::Rng) -> Option<Card> {
        self.iter()
            .nth(rng.u32(..self.0.count_ones().max(1)) as usize)
    }
}

impl From<Card> for Cards {
    fn from(card: Card) -> Cards {
        Cards(1 << card.index())
    }
}

impl From<Suit> for Cards {
    fn from(suit: Suit) -> Cards {
        Cards(0x7ffc << (16 * suit as u32))
    }
}

// The right side of each operator is a set, a card or a whole suit.
impl<T: Into<Cards>> BitAnd<T> for Cards {
    type Output = Cards;
    fn bitand(self, other: T) -> Cards {
        Cards(self.0 & other.into().0)
    }
}

impl<T: Into<Cards>> BitOr<T> for Cards {
    type Output = Cards;
    fn bitor(self, other: T) -> Cards {
        Cards(self.0 | other.into().0)
    }
}

impl<T: Into<Cards>> Sub<T> for Cards {
    type Output = Cards;
    fn sub(self, other: T) -> Cards {
        Cards(self.0 & !other.into().0)
    }
}

impl<T: Into<Cards>> BitOrAssign<T> for Cards {
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl<T: Into<Cards>> SubAssign<T> for Cards {
    fn sub_assign(&mut self, other: T) {
        *self = *self - other;
    }
}

impl FromIterator<Card> for Cards {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Cards {
        cards.into_iter().fold(Cards::NONE, BitOr::bitor)
    }
}

impl IntoIterator for Cards {
    type Item = Card;
    type IntoIter = Iter;
    fn into_iter(self) -> Iter {
        self.iter()
    }
}

impl fmt::Debug for Cards {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

pub struct Iter(u64);

impl Iterator for Iter {
    type Item = Card;
    fn next(&mut self) -> Option<Card> {
        let index = self.0.trailing_zeros() as u8;
        let suit = *Suit::ALL.get(index as usize / 16)?;
        self.0 &= self.0 - 1;
        Some(Card::new(index % 16, suit))
    }
}
