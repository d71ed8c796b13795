package king

import (
	"fmt"
	"math/rand/v2"
)

const nobody = -1

// Hand is the whole state of a hand, hidden cards included.
type Hand struct {
	contract    *Contract
	held, taken [4]set
	played      set
	points      [4]int
	toPlay      int
	tricksLeft  int
	over        bool
	void        string

	// The open trick: its cards, the suit led, and the card and the seat that win it so far.
	trick, led set
	top        Card
	winner     int

	trumpsBroken bool
	collector    int // the seat whose koz toplama is under way, or nobody
}

// NewHand starts a hand from each seat's cards. Seats may hold fewer than the full number,
// equally many each, to set up an ending.
func NewHand(contract *Contract, deal [4][]Card, leader int) *Hand {
	var held [4]set
	var all set
	size := len(deal[0])
	for seat, cards := range deal {
		held[seat] = setOf(cards...)
		all |= held[seat]
		if size == 0 || len(cards) != size || all.size() != (seat+1)*size {
			panic("a deal gives each of four seats equally many cards, and no card twice")
		}
	}
	return startHand(contract, held, size, leader)
}

func startHand(contract *Contract, held [4]set, tricks, leader int) *Hand {
	h := &Hand{contract: contract, held: held, tricksLeft: tricks, toPlay: leader, collector: nobody}
	for _, cards := range held {
		if cards.size() == len(contract.TrickPoints) && contract.isMisdeal(cards) {
			h.over, h.void = true, "misdeal"
		}
	}
	return h
}

func (h *Hand) Contract() *Contract { return h.contract }

// ToPlay is the seat whose turn it is.
func (h *Hand) ToPlay() int { return h.toPlay }

// Cards are those that a seat still holds.
func (h *Hand) Cards(seat int) []Card { return h.held[seat].cards() }

// Legal is what the seat to play may play: nothing once the hand is over.
func (h *Hand) Legal() []Card {
	if h.over {
		return nil
	}
	return h.allowed(h.held[h.toPlay]).cards()
}

// WouldWin says whether a card would beat all that is in the trick so far, as any lead does.
func (h *Hand) WouldWin(card Card) bool { return h.led == 0 || card.Beats(h.top, h.contract.Trump) }

func (h *Hand) Over() bool { return h.over }

// Void is why the hand is dealt anew, "misdeal" or "even_split", or else "".
func (h *Hand) Void() string { return h.void }

// Points are those taken so far, by seat.
func (h *Hand) Points() [4]int { return h.points }

// Scores are the points that count: all 0 once the hand is void.
func (h *Hand) Scores() [4]int {
	if h.void != "" {
		return [4]int{}
	}
	return h.points
}

// Clone is a copy that can be played on without changing this hand.
func (h *Hand) Clone() *Hand {
	twin := *h
	return &twin
}

// Play plays a card for the seat to play, and panics if it is not legal.
func (h *Hand) Play(card Card) {
	if !h.isLegal(card) {
		panic(fmt.Sprintf("%v is not legal; seat %d may play %v", card, h.toPlay, h.Legal()))
	}
	h.put(card)
}

// Playout plays uniformly random legal cards to the end, and returns the scores.
func (h *Hand) Playout(rng *rand.Rand) [4]int {
	for !h.over {
		legal := h.allowed(h.held[h.toPlay])
		for range rng.IntN(legal.size()) {
			legal &= legal - 1
		}
		h.put(legal.lowest())
	}
	return h.Scores()
}

func (h *Hand) isLegal(card Card) bool { return !h.over && h.allowed(h.held[h.toPlay]).has(card) }

// allowed is what the seat to play might play if it held these cards.
func (h *Hand) allowed(held set) set {
	if h.led == 0 {
		return h.allowedLeads(held)
	}
	c, legal := h.contract, held.prefer(h.led)
	below := setOf(h.top) - 1
	if held&h.led == 0 {
		for _, cards := range c.discards {
			legal = legal.prefer(cards)
		}
	} else if c.forcedDrop {
		legal = legal.prefer(c.scoring & below)
	}
	if c.mustOvertrump && h.top.Suit() == c.Trump {
		legal = legal.prefer(c.Trump.all() &^ below)
	}
	return legal
}

func (h *Hand) allowedLeads(held set) set {
	c := h.contract
	if c.noHeartLead || c.heartsMustBeBroken && h.played&Hearts.all() == 0 {
		return held.prefer(^Hearts.all())
	}
	others, honours := held&^c.Trump.all(), c.honours()
	switch {
	case !c.trumpsMustBeBroken || others == 0:
		return held
	case h.collector == h.toPlay && held&honours != 0:
		return held & honours
	case h.trumpsBroken:
		return held
	case held&honours == honours:
		return others | honours
	}
	return others
}

func (h *Hand) put(card Card) {
	c, seat, bit := h.contract, h.toPlay, setOf(card)
	if h.WouldWin(card) {
		h.top, h.winner = card, seat
	}
	if h.led == 0 {
		h.led = card.Suit().all()
		if c.honours().has(card) && (h.collector == seat || !h.trumpsBroken) {
			h.collector = seat
		} else {
			h.collector = nobody
		}
	}
	if card.Suit() == c.Trump && (c.anyTrumpBreaks || !h.led.has(card)) {
		h.trumpsBroken = true
	}
	h.held[seat] &^= bit
	h.played |= bit
	h.trick |= bit
	h.toPlay = (seat + 1) % 4
	if h.trick.size() == 4 {
		h.takeTrick()
	}
}

func (h *Hand) takeTrick() {
	c := h.contract
	h.points[h.winner] += c.TrickPoints[len(c.TrickPoints)-h.tricksLeft]
	for cards := h.trick & c.scoring; cards != 0; cards &= cards - 1 {
		h.points[h.winner] += c.CardPoints[cards.lowest()]
	}
	h.taken[h.winner] |= h.trick
	h.toPlay, h.trick, h.led = h.winner, 0, 0
	h.tricksLeft--
	h.over = h.tricksLeft == 0 || c.endsWithLastCard && c.scoring&^h.played == 0
	if h.over && c.evenSplitVoids && h.splitEvenly() {
		h.void = "even_split"
	}
}

func (h *Hand) splitEvenly() bool {
	for _, taken := range h.taken {
		if 4*(taken&h.contract.scoring).size() != h.contract.scoring.size() {
			return false
		}
	}
	return true
}
