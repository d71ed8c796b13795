// Your bot is these two functions. Each must return one entry of legal.
//
// turn.View is all that your seat knows; proto/bot.proto explains every field, and README.md shows
// what else turn can tell you. A card is its rank and then its suit: "QS" is the queen of spades.
// Whatever you print goes to your log.
package main

import (
	"slices"

	"kingbot/king"
	"kingbot/kingv1"
)

// chooseContract is called when you are the declarer.
func chooseContract(turn Turn, legal []*kingv1.Choice) *kingv1.Choice {
	length := map[string]int{}
	for _, card := range turn.Hand() {
		length[card.Suit().String()]++
	}
	for _, choice := range legal {
		if length[choice.Trump] >= 5 {
			return choice
		}
	}
	return legal[turn.Rng.IntN(len(legal))]
}

// playCard is called on your turn. This one plays high when the contract pays, and else low.
func playCard(turn Turn, legal []string) string {
	cards := king.CardsOf(legal)
	if turn.Contract().Total > 0 {
		return slices.MaxFunc(cards, king.Compare).String()
	}
	return slices.MinFunc(cards, king.Compare).String()
}
