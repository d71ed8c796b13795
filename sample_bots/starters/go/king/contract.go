package king

import (
	"fmt"
	"slices"
	"strings"

	"kingbot/kingv1"
)

var kingOfHearts, aceOfHearts, twoOfDiamonds = CardOf("KH"), CardOf("AH"), CardOf("2D")

// Contract is what a hand is played for, under the rules in force.
type Contract struct {
	ID          string
	Trump       Suit    // or NoSuit
	CardPoints  [52]int // for taking a card
	TrickPoints []int   // for taking the first trick, the second, and so on
	Total       int     // all the points of one hand: below 0 in a penalty

	scoring  set
	discards []set // with no card of the suit led, one of each in turn if held

	// The duties, and the rules that end or void a hand. Under unknown rules all are off.
	heartsMustBeBroken, noHeartLead, forcedDrop                     bool
	trumpsMustBeBroken, anyTrumpBreaks, kozToplama, mustOvertrump   bool
	endsWithLastCard, evenSplitVoids, bareRifkiVoids, noHonourVoids bool
	twoOfDiamondsDeclares, twoOfDiamondsLeads                       bool
}

// NewContract looks a choice up in the rules.
func NewContract(rules *kingv1.Ruleset, choice *kingv1.Choice) *Contract {
	at := slices.IndexFunc(rules.Contracts, func(c *kingv1.Contract) bool { return c.Id == choice.Contract })
	if at < 0 {
		panic(fmt.Sprintf("%s has no contract %q", rules.Name, choice.Contract))
	}
	given := rules.Contracts[at]
	if given.HasTrump != slices.Contains([]string{"C", "D", "H", "S"}, choice.Trump) {
		panic(fmt.Sprintf("%s cannot have the trump suit %q", given.Id, choice.Trump))
	}
	c := &Contract{ID: given.Id, Trump: NoSuit, TrickPoints: make([]int, len(rules.Deck)/4)}
	if given.HasTrump {
		c.Trump = Suit(strings.Index(suitLetters, choice.Trump))
	}
	for text, points := range given.CardPoints {
		card := CardOf(text)
		c.CardPoints[card] = int(points)
		c.scoring |= setOf(card)
		c.Total += int(points)
	}
	for trick, points := range given.TrickPoints {
		c.TrickPoints[trick] = int(points)
		c.Total += int(points)
	}
	if isKing(rules) {
		c.addKingRules(rules.Settings)
	} else if isRussian(rules) {
		c.addRussianRules()
	}
	return c
}

func (c *Contract) addKingRules(settings map[string]string) {
	on := func(name string) bool { return settings[name] == "true" }
	c.twoOfDiamondsDeclares = true
	c.twoOfDiamondsLeads = settings["first_lead"] == "two_of_diamonds"
	c.endsWithLastCard = c.scoring != 0
	c.evenSplitVoids = strings.Contains(settings["even_split_voids"], `"`+c.ID+`"`)
	switch c.ID {
	case "no_hearts":
		c.heartsMustBeBroken = on("hearts_must_be_broken")
		c.discards = []set{c.scoring}
	case "no_queens", "no_men":
		c.forcedDrop = on("forced_drop")
		c.discards = []set{c.scoring}
	case "rifki":
		c.heartsMustBeBroken, c.forcedDrop = on("hearts_must_be_broken"), on("forced_drop")
		c.bareRifkiVoids = true
		switch settings["rifki_discard"] {
		case "king":
			c.discards = []set{c.scoring}
		case "king_else_heart":
			c.discards = []set{c.scoring, Hearts.all()}
		}
	case "trump":
		c.discards = []set{c.Trump.all()}
		c.trumpsMustBeBroken = settings["trumps_must_be_broken"] != "no"
		c.anyTrumpBreaks = settings["trumps_must_be_broken"] == "by_any_trump"
		c.kozToplama, c.mustOvertrump = on("koz_toplama"), on("must_overtrump")
		c.noHonourVoids = on("no_honour_misdeal")
	}
}

func (c *Contract) addRussianRules() {
	switch c.ID {
	case "no_hearts", "take_hearts":
		c.noHeartLead = true
	case "no_king", "take_king":
		c.noHeartLead, c.discards = true, []set{c.scoring}
	}
}

func (c *Contract) isMisdeal(held set) bool {
	bareRifki := held&Hearts.all()&^setOf(aceOfHearts) == setOf(kingOfHearts)
	return c.bareRifkiVoids && bareRifki || c.noHonourVoids && held&ranksFrom(Jack) == 0
}

// honours are the A, K and Q of trumps, where they allow koz toplama.
func (c *Contract) honours() set {
	if !c.kozToplama {
		return 0
	}
	return c.Trump.all() & ranksFrom(Queen)
}

// The house rules that this package knows, with their values.
var (
	onOff      = []string{"false", "true"}
	houseRules = map[string][]string{
		"hearts_must_be_broken": onOff,
		"forced_drop":           onOff,
		"rifki_discard":         {"free", "king", "king_else_heart"},
		"trumps_must_be_broken": {"by_ruff", "by_any_trump", "no"},
		"koz_toplama":           onOff,
		"must_overtrump":        onOff,
		"no_honour_misdeal":     onOff,
		"opening_penalties":     onOff,
		"first_lead":            {"declarer", "two_of_diamonds"},
	}
)

func isKing(rules *kingv1.Ruleset) bool {
	for name, value := range rules.Settings {
		isSwitch := name != "even_split_voids" && !strings.HasPrefix(name, "points.")
		if isSwitch && !slices.Contains(houseRules[name], value) {
			return false
		}
	}
	return (rules.Name == "dejenere" || rules.Name == "classic") &&
		contractIDs(rules) == "no_tricks no_hearts no_queens no_men rifki no_last_two trump"
}

func isRussian(rules *kingv1.Ruleset) bool {
	const penalties = "no_tricks no_hearts no_boys no_queens no_last_two no_king"
	return rules.Name == "russian" && len(rules.Settings) == 0 &&
		contractIDs(rules) == penalties+" "+strings.ReplaceAll(penalties, "no_", "take_")
}

func contractIDs(rules *kingv1.Ruleset) string {
	var ids []string
	for _, contract := range rules.Contracts {
		ids = append(ids, contract.Id)
	}
	return strings.Join(ids, " ")
}
