"""King written a second time, slowly and in strings, sharing no code with the engine."""

RANKS = "23456789TJQKA"
PENALTIES = ["no_tricks", "no_hearts", "no_queens", "no_men", "rifki", "no_last_two"]


def rank(card):
    return RANKS.index(card[0])


def of_suit(cards, suit):
    return [card for card in cards if card[1] == suit]


def is_penalty_card(card, contract):
    return {
        "no_hearts": card[1] == "H",
        "no_queens": card[0] == "Q",
        "no_men": card[0] in "JK",
        "rifki": card == "KH",
    }.get(contract, False)


def best_card(trick, trump):
    return max(of_suit(trick, trump) or of_suit(trick, trick[0][1]), key=rank)


def holder(deal, card):
    return next(seat for seat in range(4) if card in deal[seat])


def offered(settings, counted, declarer):
    """`counted` has the declarer and the contract of each hand that counted."""
    own = [contract for seat, contract in counted if seat == declarer]
    everyone = [contract for _, contract in counted]
    choices = []
    if len(own) - own.count("trump") < 3:
        choices += [(penalty, None) for penalty in PENALTIES if everyone.count(penalty) < 2]
    if own.count("trump") < 2 and not (settings["opening_penalties"] and len(counted) < 4):
        choices += [("trump", suit) for suit in "CDHS"]
    return choices


class NaiveHand:
    def __init__(self, settings, contract, trump, deal, declarer):
        self.settings, self.contract, self.trump = settings, contract, trump
        self.holds = [[str(card) for card in cards] for cards in deal]
        self.to_play = declarer if settings["first_lead"] == "declarer" else holder(deal, "2D")
        self.trick, self.tricks, self.played = [], [], []
        self.broken = False
        self.must_collect = []
        self.void = "misdeal" if self.is_misdeal() else None
        self.over = self.void is not None

    def is_misdeal(self):
        if self.contract == "rifki":
            hearts = of_suit(self.holds[holder(self.holds, "KH")], "H")
            return set(hearts) <= {"KH", "AH"}
        if self.contract == "trump" and self.settings["no_honour_misdeal"]:
            return any(all(rank(card) <= RANKS.index("T") for card in h) for h in self.holds)
        return False

    def legal(self):
        held = self.holds[self.to_play]
        if not self.trick:
            return self.leads(held)
        suit = of_suit(held, self.trick[0][1])
        cards = self.follows(suit) if suit else self.discards(held)
        if self.settings["must_overtrump"] and cards == of_suit(cards, self.trump):
            return [c for c in cards if best_card([*self.trick, c], self.trump) == c] or cards
        return cards

    def leads(self, held):
        if self.must_collect:
            return list(self.must_collect)
        if self.contract in ("no_hearts", "rifki") and self.settings["hearts_must_be_broken"]:
            others = [card for card in held if card[1] != "H"]
            return others if others and not of_suit(self.played, "H") else held
        if self.trumps_barred(held):
            return [card for card in held if card[1] != self.trump] + self.collectable(held)
        return held

    def trumps_barred(self, held):
        must_break = self.trump and self.settings["trumps_must_be_broken"] != "no"
        return must_break and not self.broken and held != of_suit(held, self.trump)

    def collectable(self, held):
        top_three = [honour + self.trump for honour in "AKQ"]
        return top_three if self.settings["koz_toplama"] and set(top_three) <= set(held) else []

    def follows(self, suit):
        if self.settings["forced_drop"] and self.contract in ("no_queens", "no_men", "rifki"):
            top = rank(best_card(self.trick, None))
            return [c for c in suit if is_penalty_card(c, self.contract) and rank(c) < top] or suit
        return suit

    def discards(self, held):
        if self.contract == "trump":
            return of_suit(held, self.trump) or held
        penalty_cards = [card for card in held if is_penalty_card(card, self.contract)]
        if self.contract == "rifki" and self.settings["rifki_discard"] == "free":
            return held
        if self.contract == "rifki" and self.settings["rifki_discard"] == "king_else_heart":
            return penalty_cards or of_suit(held, "H") or held
        return penalty_cards or held

    def play(self, card):
        held = self.holds[self.to_play]
        if card[1] == self.trump:
            if not self.trick and self.trumps_barred(held) and not self.must_collect:
                self.must_collect = self.collectable(held)
            if card in self.must_collect:
                self.must_collect.remove(card)
            ruffs = self.trick and self.trick[0][1] != self.trump
            if ruffs or self.settings["trumps_must_be_broken"] == "by_any_trump":
                self.broken = True
        held.remove(card)
        self.trick.append(card)
        self.played.append(card)
        self.to_play = (self.to_play + 1) % 4
        if len(self.trick) == 4:
            self.to_play = (self.to_play + self.trick.index(best_card(self.trick, self.trump))) % 4
            self.tricks.append((self.to_play, self.trick))
            self.trick = []
            self.end_if_due()

    def end_if_due(self):
        all_of_them = {"no_hearts": 13, "no_queens": 4, "no_men": 8, "rifki": 1}.get(self.contract)
        counts = [self.count(seat) for seat in range(4)]
        self.over = len(self.tricks) == 13 or sum(counts) == all_of_them
        even = {"no_queens": [1, 1, 1, 1], "no_men": [2, 2, 2, 2]}.get(self.contract)
        if counts == even and self.contract in self.settings["even_split_voids"]:
            self.void = "even_split"

    def count(self, seat):
        tricks = self.tricks[11:] if self.contract == "no_last_two" else self.tricks
        own = [cards for winner, cards in tricks if winner == seat]
        if self.contract in ("no_tricks", "no_last_two", "trump"):
            return len(own)
        return sum(is_penalty_card(card, self.contract) for cards in own for card in cards)

    def scores(self):
        each = 0 if self.void else self.settings["points"][self.contract]
        return tuple(each * self.count(seat) for seat in range(4))
