// A bot that searches: it tries each move on many guesses at the hidden cards.
//
// A sample deals the unseen cards so that they agree with all that was played, and rollout finishes
// that hand. Better habits there make a stronger bot, and so do more guesses.
package main

import (
	"slices"

	"kingbot/king"
	"kingbot/kingv1"
)

// The work is counted in guesses and not in time, so that games repeat exactly.
const guesses = 60

// chooseContract is called when you are the declarer.
func chooseContract(turn Turn, legal []*kingv1.Choice) *kingv1.Choice {
	gains := make([]float64, len(legal))
	for i, choice := range legal {
		for range guesses {
			hand := turn.SampleApproximate(choice)
			// A penalty that you pass over is played later, so compare with an equal share.
			// Hands that pay are few: keep them for cards that take well over a quarter.
			total := float64(hand.Contract().Total)
			if hand.Void() == "" {
				gains[i] += float64(rollout(hand)[turn.Seat()]) - max(total/4, total/3)
			}
		}
	}
	return legal[slices.Index(gains, slices.Max(gains))]
}

// playCard is called on your turn. Every card meets the same guesses, so luck cancels out.
func playCard(turn Turn, legal []string) string {
	cards, points := king.CardsOf(legal), make([]int, len(legal))
	for range guesses {
		guess := turn.SampleApproximate(nil)
		for i, card := range cards {
			hand := guess.Clone()
			hand.Play(card)
			points[i] += rollout(hand)[turn.Seat()]
		}
	}
	return legal[slices.Index(points, slices.Max(points))]
}

// rollout plays to the end. Each seat wants the trick if the contract pays, and else wants to lose
// it. It plays its biggest card that does so, or else its smallest. A card that scores is big.
func rollout(hand *king.Hand) [4]int {
	contract := hand.Contract()
	merit := func(card king.Card) int {
		size := card.Rank()
		if contract.CardPoints[card] != 0 {
			size += king.Ace
		}
		if hand.WouldWin(card) == (contract.Total > 0) {
			return size
		}
		return -size
	}
	for !hand.Over() {
		hand.Play(slices.MaxFunc(hand.Legal(), func(a, b king.Card) int { return merit(a) - merit(b) }))
	}
	return hand.Points()
}
