// Your bot is these two functions. Each must return one entry of legal.
//
// turn.View is all that your seat knows; proto/bot.proto explains every field. A card is its rank
// and then its suit: "QS" is the queen of spades. Whatever you print goes to your log.
package main

import (
	"slices"
	"strings"

	"kingbot/kingv1"
)

// chooseContract is called when you are the declarer.
func chooseContract(turn Turn, legal []*kingv1.Choice) *kingv1.Choice {
	for _, choice := range legal {
		if choice.Trump != "" && countSuit(turn.View.Hand, choice.Trump) >= 5 {
			return choice
		}
	}
	return legal[turn.Rng.IntN(len(legal))]
}

// playCard is called on your turn. This one plays high when there are trumps, and else low.
func playCard(turn Turn, legal []string) string {
	if turn.View.Choice.Trump != "" {
		return slices.MaxFunc(legal, byRank)
	}
	return slices.MinFunc(legal, byRank)
}

func byRank(a, b string) int {
	const ranks = "23456789TJQKA"
	return strings.IndexByte(ranks, a[0]) - strings.IndexByte(ranks, b[0])
}

func countSuit(cards []string, suit string) int {
	count := 0
	for _, card := range cards {
		if strings.HasSuffix(card, suit) {
			count++
		}
	}
	return count
}
