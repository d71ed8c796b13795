// Tries each move on many guesses at the hidden cards, and takes the best on average.
package main

import (
	"slices"

	"kingbot/king"
	"kingbot/kingv1"
)

// The work is counted in guesses and not in time, so that games repeat exactly.
const guesses = 200

// chooseContract is called when you are the declarer.
func chooseContract(turn Turn, legal []*kingv1.Choice) *kingv1.Choice {
	totals := make([]int, len(legal))
	for i, choice := range legal {
		for range guesses {
			hand := turn.SampleApproximate(choice)
			scores := hand.Playout(turn.Rng)
			// Points above an equal share, since a penalty that is passed over is played later anyway.
			if hand.Void() == "" {
				totals[i] += 4*scores[turn.Seat()] - hand.Contract().Total
			}
		}
	}
	return legal[slices.Index(totals, slices.Max(totals))]
}

// playCard is called on your turn.
func playCard(turn Turn, legal []string) string {
	cards, totals := king.CardsOf(legal), make([]int, len(legal))
	for range guesses {
		guess := turn.SampleApproximate(nil)
		for i, card := range cards {
			hand := guess.Clone()
			hand.Play(card)
			totals[i] += hand.Playout(turn.Rng)[turn.Seat()]
		}
	}
	return legal[slices.Index(totals, slices.Max(totals))]
}
