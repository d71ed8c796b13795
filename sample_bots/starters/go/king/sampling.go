package king

import (
	"math/rand/v2"
	"slices"
)

const (
	mostTries = 10_000
	noDeal    = "no deal agrees with the cards that were played"
)

// sampler guesses the hidden cards of one turn. A seat cannot hold a card that would have made one
// of its plays illegal, and among the deals that remain all are equally likely.
type sampler struct {
	plays   []Play
	known   [4]set // by seat, the cards that it was surely dealt
	mayHold [4]set // by seat, the unseen cards that it can have
	unseen  []Card
	others  [3]int // the other seats
	room    [3]int // how many unseen cards each of them holds
	// ways[n][a][b] counts the ways to deal the first n unseen cards so that the first of the
	// others gets a of them and the second b.
	ways [][14][14]int64
}

func newSampler(t Turn) *sampler {
	s := &sampler{plays: t.plays(), unseen: t.Unseen()}
	s.known[t.Seat()] = setOf(t.Hand()...)
	for _, play := range s.plays {
		s.known[play.Seat] |= setOf(play.Card)
	}
	for i := range s.others {
		seat := (t.Seat() + 1 + i) % 4
		s.others[i], s.room[i] = seat, len(t.Rules.Deck)/4-s.known[seat].size()
		s.mayHold[seat] = setOf(s.unseen...)
	}
	if contract := t.Contract(); contract != nil {
		s.ruleOutCards(contract, t.leader())
		if contract.twoOfDiamondsLeads {
			s.placeTwoOfDiamonds(t.leader())
		} else if contract.twoOfDiamondsDeclares && len(t.View.History) == 0 && len(t.View.ChoicesLeft) > 0 {
			s.placeTwoOfDiamonds(int(t.View.Declarer))
		}
	}
	if s.countDeals() == 0 {
		panic(noDeal)
	}
	return s
}

func (s *sampler) ruleOutCards(contract *Contract, leader int) {
	hand := startHand(contract, s.known, len(contract.TrickPoints), leader)
	// More cards only ever forbid more, but for the honours that allow koz toplama.
	honours := contract.honours() & setOf(s.unseen...)
	for _, play := range s.plays {
		for _, card := range s.mayHold[play.Seat].cards() {
			held := hand.held[play.Seat] | setOf(card)
			if !(hand.allowed(held) | hand.allowed(held|honours)).has(play.Card) {
				s.mayHold[play.Seat] &^= setOf(card)
			}
		}
		hand.put(play.Card)
	}
}

func (s *sampler) placeTwoOfDiamonds(holder int) {
	before := s.mayHold
	for _, seat := range s.others {
		if seat != holder {
			s.mayHold[seat] &^= setOf(twoOfDiamonds)
		}
	}
	// A position that was set up by hand may have any leader and any declarer.
	if s.countDeals() == 0 {
		s.mayHold = before
	}
}

func (s *sampler) countDeals() int64 {
	s.ways = make([][14][14]int64, len(s.unseen)+1)
	s.ways[0][0][0] = 1
	for n := range s.unseen {
		for a := range s.room[0] + 1 {
			for b := range s.room[1] + 1 {
				for other := range s.others {
					s.ways[n+1][a][b] += s.waysWith(n, other, a, b)
				}
			}
		}
	}
	return s.ways[len(s.unseen)][s.room[0]][s.room[1]]
}

// waysWith is the part of ways[n+1][a][b] in which one of the others gets the last card.
func (s *sampler) waysWith(n, other, a, b int) int64 {
	if other == 0 {
		a--
	} else if other == 1 {
		b--
	}
	if a < 0 || b < 0 || !s.mayHold[s.others[other]].has(s.unseen[n]) {
		return 0
	}
	return s.ways[n][a][b]
}

func (s *sampler) deal(rng *rand.Rand) [4]set {
	deal, room := s.known, s.room
	for n, card := range slices.Backward(s.unseen) {
		pick := rng.Int64N(s.ways[n+1][room[0]][room[1]])
		for other, seat := range s.others {
			if pick -= s.waysWith(n, other, room[0], room[1]); pick < 0 {
				deal[seat] |= setOf(card)
				room[other]--
				break
			}
		}
	}
	return deal
}

// opening is a hand whose contract is still being chosen. It may turn out a misdeal.
func (s *sampler) opening(contract *Contract, declarer int, rng *rand.Rand) *Hand {
	deal, leader := s.deal(rng), declarer
	if contract.twoOfDiamondsLeads {
		leader = slices.IndexFunc(deal[:], func(held set) bool { return held.has(twoOfDiamonds) })
	}
	return startHand(contract, deal, len(contract.TrickPoints), leader)
}

// current is a hand that is under way. Misdeals and koz toplama hang on several cards at once, so
// a deal is kept only if its replay bears them out.
func (s *sampler) current(contract *Contract, leader int, rng *rand.Rand) *Hand {
tries:
	for range mostTries {
		hand := startHand(contract, s.deal(rng), len(contract.TrickPoints), leader)
		for _, play := range s.plays {
			if !hand.isLegal(play.Card) {
				continue tries
			}
			hand.put(play.Card)
		}
		if !hand.over {
			return hand
		}
	}
	panic(noDeal)
}
