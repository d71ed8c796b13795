package king

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"kingbot/kingv1"
)

// Turn is what a decision may depend on.
type Turn struct {
	View  *kingv1.View    // your cards, the tricks so far, the scores and the clock
	Rules *kingv1.Ruleset // the contracts and how each one scores
	Rng   *rand.Rand      // take all your randomness from here, and games repeat exactly

	cache *cache
}

// What is worked out on first use, and shared by the copies of a turn.
type cache struct {
	contract *Contract
	sampler  *sampler
}

// Play is one card on the table.
type Play struct {
	Seat int
	Card Card
}

// NewTurn seeds the turn's generator from the view.
func NewTurn(view *kingv1.View, rules *kingv1.Ruleset) Turn {
	return Turn{view, rules, rand.New(rand.NewPCG(uint64(view.GetSeed()), 0)), &cache{}}
}

// Seat is yours.
func (t Turn) Seat() int { return int(t.View.Seat) }

// Hand is the cards that you hold.
func (t Turn) Hand() []Card { return CardsOf(t.View.Hand) }

// Contract is what is being played, or nil while it is being chosen.
func (t Turn) Contract() *Contract {
	if t.cache.contract == nil && t.View.Choice != nil {
		t.cache.contract = NewContract(t.Rules, t.View.Choice)
	}
	return t.cache.contract
}

// Trick is the cards already in the open trick.
func (t Turn) Trick() []Play { return t.plays()[4*len(t.View.Tricks):] }

// Winning is the play that wins the open trick so far. There is none when you lead.
func (t Turn) Winning() (best Play, found bool) {
	for _, play := range t.Trick() {
		if !found || play.Card.Beats(best.Card, t.Contract().Trump) {
			best, found = play, true
		}
	}
	return best, found
}

// WouldWin says whether a card would beat all that is in the trick so far, as any lead does.
func (t Turn) WouldWin(card Card) bool {
	best, found := t.Winning()
	return !found || card.Beats(best.Card, t.Contract().Trump)
}

// Unseen is the cards in the other three hands.
func (t Turn) Unseen() []Card {
	unseen := setOf(CardsOf(t.Rules.Deck)...) &^ setOf(t.Hand()...)
	for _, play := range t.plays() {
		unseen &^= setOf(play.Card)
	}
	return unseen.cards()
}

// OutOf says whether a seat has failed to follow a suit.
func (t Turn) OutOf(seat int, suit Suit) bool {
	plays := t.plays()
	for i, play := range plays {
		if play.Seat == seat && play.Card.Suit() != suit && plays[i-i%4].Card.Suit() == suit {
			return true
		}
	}
	return false
}

// CanSimulate says whether this package knows the rules in force. It does not know a plugin's.
func (t Turn) CanSimulate() bool { return isKing(t.Rules) || isRussian(t.Rules) }

// Sample is this hand, with the hidden cards guessed to agree with all that you have seen. While
// the contract is being chosen, name the one to try; later pass nil. It panics unless CanSimulate.
func (t Turn) Sample(choice *kingv1.Choice) *Hand {
	if !t.CanSimulate() {
		panic(fmt.Sprintf("this kit does not know the ruleset %q. Check CanSimulate first, or call SampleApproximate", t.Rules.Name))
	}
	return t.SampleApproximate(choice)
}

// SampleApproximate is Sample, but under rules that it does not know it gives a game with the right
// points and no duty but to follow suit.
func (t Turn) SampleApproximate(choice *kingv1.Choice) *Hand {
	if t.cache.sampler == nil {
		t.cache.sampler = newSampler(t)
	}
	chosen := t.View.Choice
	switch {
	case chosen == nil && choice == nil:
		panic("no contract is chosen yet; say which to try: Sample(choice)")
	case chosen == nil:
		return t.cache.sampler.opening(NewContract(t.Rules, choice), int(t.View.Declarer), t.Rng)
	case choice != nil && (choice.Contract != chosen.Contract || choice.Trump != chosen.Trump):
		panic(fmt.Sprintf("the contract is %s already; call Sample(nil)", chosen.Contract))
	}
	return t.cache.sampler.current(t.Contract(), t.leader(), t.Rng)
}

func (t Turn) plays() (plays []Play) {
	for _, trick := range append(slices.Clone(t.View.Tricks), &kingv1.Trick{Plays: t.View.CurrentTrick}) {
		for _, play := range trick.Plays {
			plays = append(plays, Play{int(play.Seat), CardOf(play.Card)})
		}
	}
	return plays
}

// leader is the seat that leads the first trick.
func (t Turn) leader() int {
	if len(t.View.Tricks) > 0 {
		return int(t.View.Tricks[0].Plays[0].Seat)
	}
	return (t.Seat() + 4 - len(t.View.CurrentTrick)) % 4
}
