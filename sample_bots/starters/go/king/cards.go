// Package king holds the rules of King, for bots that look ahead. Start at [Turn].
package king

import (
	"cmp"
	"fmt"
	"math/bits"
	"strings"
)

const rankLetters, suitLetters = "23456789TJQKA", "CDHS"

// Suit prints as its letter.
type Suit uint8

const (
	Clubs Suit = iota
	Diamonds
	Hearts
	Spades
	NoSuit // the trump suit of a contract without trumps
)

// The ranks above the ten.
const (
	Jack = iota + 11
	Queen
	King
	Ace
)

func (s Suit) String() string { return string((suitLetters + "-")[s]) }

// Card is 0 to 51: clubs, diamonds, hearts, spades, each from the two up. It prints like "QS".
type Card uint8

// CardOf reads a card such as "QS", and panics at any other text.
func CardOf(text string) Card {
	if len(text) == 2 {
		rank, suit := strings.IndexByte(rankLetters, text[0]), strings.IndexByte(suitLetters, text[1])
		if rank >= 0 && suit >= 0 {
			return Card(13*suit + rank)
		}
	}
	panic(fmt.Sprintf(`%q is not a card; write its rank and suit, like "QS" or "TD"`, text))
}

// CardsOf reads a list of cards, such as legal.
func CardsOf(texts []string) []Card {
	cards := make([]Card, len(texts))
	for i, text := range texts {
		cards[i] = CardOf(text)
	}
	return cards
}

// Rank is 2 to 14.
func (c Card) Rank() int { return int(c%13) + 2 }

func (c Card) Suit() Suit { return Suit(c / 13) }

func (c Card) String() string { return string(rankLetters[c%13]) + c.Suit().String() }

// Beats says whether the card takes a trick from the one that wins it so far.
func (c Card) Beats(best Card, trump Suit) bool {
	if c.Suit() == best.Suit() {
		return c > best
	}
	return c.Suit() == trump
}

// Compare orders cards by rank and then by suit, for slices.SortFunc and slices.MaxFunc.
func Compare(a, b Card) int { return cmp.Or(a.Rank()-b.Rank(), int(a)-int(b)) }

// set has one bit for each of its cards.
type set uint64

func setOf(cards ...Card) (s set) {
	for _, card := range cards {
		s |= 1 << card
	}
	return s
}

func (s Suit) all() set {
	if s == NoSuit {
		return 0
	}
	return (1<<13 - 1) << (13 * s)
}

// ranksFrom is every card of this rank or a higher one.
func ranksFrom(rank int) set {
	return (1<<13 - 1<<(rank-2)) * (1 | 1<<13 | 1<<26 | 1<<39)
}

func (s set) has(card Card) bool { return s&(1<<card) != 0 }

func (s set) size() int { return bits.OnesCount64(uint64(s)) }

func (s set) lowest() Card { return Card(bits.TrailingZeros64(uint64(s))) }

// prefer is how a duty narrows a choice: one that cannot be met does not apply.
func (s set) prefer(wanted set) set { return cmp.Or(s&wanted, s) }

func (s set) cards() []Card {
	cards := make([]Card, 0, s.size())
	for ; s != 0; s &= s - 1 {
		cards = append(cards, s.lowest())
	}
	return cards
}
