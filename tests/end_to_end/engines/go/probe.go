// Answers the questions of ../exam.py with the kit's package.
package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kingbot/king"
	"kingbot/kingv1"
)

func probe(turn Turn, question string, words []string) string {
	switch {
	case question == "view":
		return helpers(turn)
	case question == "hand":
		return replay(turn, words)
	case question == "sample":
		return samples(turn, number(words[0]), choiceOf(words[1]))
	case turn.View.Choice != nil:
		return searchCard(turn, words)
	}
	var legal []*kingv1.Choice
	for _, word := range words {
		legal = append(legal, choiceOf(word))
	}
	return words[slices.Index(legal, searchContract(turn, legal))]
}

func helpers(turn Turn) string {
	if panics(func() { turn.Sample(nil) }) == turn.CanSimulate() {
		return "Sample and CanSimulate disagree"
	}
	var outOf, winning []any
	for seat := range 4 {
		suits := ""
		for suit := range king.NoSuit {
			if turn.OutOf(seat, suit) {
				suits += suit.String()
			}
		}
		outOf = append(outOf, cmp.Or(suits, "-"))
	}
	if best, found := turn.Winning(); found {
		winning = []any{best.Seat, best.Card}
	}
	winners := slices.DeleteFunc(turn.Hand(), func(card king.Card) bool { return !turn.WouldWin(card) })
	return line("exact", map[bool]int{true: 1}[turn.CanSimulate()]) + line("unseen", turn.Unseen()) +
		line("out_of", outOf) + line("winning", winning) + line("would_win", winners)
}

func replay(turn Turn, words []string) (text string) {
	cards, size := king.CardsOf(words[3:]), len(turn.Rules.Deck)/4
	deal := [4][]king.Card(slices.Collect(slices.Chunk(cards[:4*size], size)))
	hand := king.NewHand(king.NewContract(turn.Rules, choiceOf(words[0])), deal, number(words[2]))
	for _, card := range cards[4*size:] {
		for _, held := range hand.Cards(hand.ToPlay()) {
			if panics(func() { hand.Clone().Play(held) }) == slices.Contains(hand.Legal(), held) {
				return line("Play and Legal disagree on", held)
			}
		}
		text += line("legal", hand.ToPlay(), hand.Legal())
		hand.Play(card)
	}
	if hand.Over() {
		text += line("end", cmp.Or(hand.Void(), "-"), hand.Scores())
	}
	return text
}

func samples(turn Turn, count int, choice *kingv1.Choice) (text string) {
	for range count {
		hand := turn.SampleApproximate(choice)
		scores := hand.Clone().Playout(turn.Rng)
		text += line(hand.ToPlay(), scores, hand.Cards(0), hand.Cards(1), hand.Cards(2), hand.Cards(3))
	}
	return text
}

func panics(attempt func()) (did bool) {
	defer func() { did = recover() != nil }()
	attempt()
	return false
}

func choiceOf(word string) *kingv1.Choice {
	contract, trump, _ := strings.Cut(word, ":")
	return &kingv1.Choice{Contract: contract, Trump: trump}
}

func number(word string) int {
	value, _ := strconv.Atoi(word)
	return value
}

var brackets = strings.NewReplacer("[", "", "]", "")

func line(words ...any) string { return brackets.Replace(fmt.Sprintln(words...)) }
