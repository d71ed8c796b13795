"""The rules of play that contracts are composed of."""

from dataclasses import dataclass

from arena.king.cards import HEARTS, rank_mask
from arena.king.hand import Hand
from arena.messages import Words

_TOP_THREE = rank_mask("QKA")


@dataclass(frozen=True)
class MustPlay:
    """Play one of `cards` (a mask), if held."""

    cards: int
    words: Words

    def narrow(self, hand: Hand, allowed: int) -> int:
        return allowed & self.cards


def must_discard(cards: int, en: str, tr: str) -> MustPlay:
    return MustPlay(
        cards,
        Words(
            f"With no card of the suit led, you must play {en} if you can.",
            f"Elinizde açılan renkten kâğıt yoksa, varsa {tr} vermek zorundasınız.",
        ),
    )


@dataclass(frozen=True)
class MustRuff:
    words = Words(
        "With no card of the suit led, you must play a trump if you hold one.",
        "Elinizde açılan renkten kâğıt yoksa, varsa koz atmak zorundasınız.",
    )

    def narrow(self, hand: Hand, allowed: int) -> int:
        return allowed & hand.trumps


@dataclass(frozen=True)
class MustOvertrump:
    words = Words(
        "If you have to play a trump, play one that wins the trick so far if you hold one.",
        "Koz atmak zorundaysanız, varsa yerdeki en büyük kozu geçen bir koz atmalısınız.",
    )

    def narrow(self, hand: Hand, allowed: int) -> int:
        if allowed & ~hand.trumps or not hand.top & hand.trumps:
            return allowed
        return allowed & -hand.top


@dataclass(frozen=True)
class ForcedDrop:
    words = Words(
        "Following suit under a higher card, you must play a penalty card that it beats, "
        "if you hold one.",
        "Renge uyarken yerde daha büyük bir kâğıt varsa, elinizde ondan küçük bir ceza kâğıdı "
        "olduğunda onu vermek zorundasınız.",
    )

    def narrow(self, hand: Hand, allowed: int) -> int:
        return allowed & hand.contract.scoring_cards & (hand.top - 1)


@dataclass(frozen=True)
class HeartsMustBeBroken:
    words = Words(
        "A heart may not be led before one has been played, unless you hold only hearts.",
        "Daha önce kupa oynanmadıysa, elinizde yalnız kupa kalmadıkça kupa ile çıkamazsınız.",
    )

    def narrow(self, hand: Hand, allowed: int) -> int:
        return allowed if hand.played & HEARTS else allowed & ~HEARTS


@dataclass(frozen=True)
class NoHeartLead:
    words = Words(
        "A heart may not be led while you hold another suit.",
        "Elinizde başka renkten kâğıt varken kupa ile çıkamazsınız.",
    )

    def narrow(self, hand: Hand, allowed: int) -> int:
        return allowed & ~HEARTS


@dataclass(frozen=True)
class TrumpsMustBeBroken:
    """With its one exception, koz toplama, since that widens what this rule narrows."""

    by_any_trump: bool = False
    koz_toplama: bool = False

    @property
    def words(self) -> Words:
        event = (
            Words("a trump has been played", "bir koz oynanmadan")
            if self.by_any_trump
            else Words("someone has ruffed", "biri koz çakmadan")
        )
        en = f"A trump may not be led until {event.en}, unless you hold only trumps."
        tr = f"Elinizde yalnız koz kalmadıkça, {event.tr} koz ile çıkamazsınız."
        if self.koz_toplama:
            en += " Before that, with the A, K and Q of trumps you may lead one of the three."
            tr += " Kozun ası, papazı ve kızı sizdeyse bu üçünden biriyle çıkabilirsiniz."
        return Words(en, tr)

    def broken_before(self, hand: Hand, position: int) -> bool:
        return (hand.first_trump if self.by_any_trump else hand.first_ruff) < position

    def narrow(self, hand: Hand, allowed: int) -> int:
        others = allowed & ~hand.trumps
        if not others or self.broken_before(hand, len(hand.plays)):
            return allowed
        honours = hand.trumps & _TOP_THREE
        return others | honours if self.koz_toplama and allowed & honours == honours else others


@dataclass(frozen=True)
class FinishKozToplama:
    """Goes before the rule that it is given: once it leaves only trumps, that rule rests."""

    breaking: TrumpsMustBeBroken
    words = Words(
        "Koz toplama: having led one of the A, K and Q of unbroken trumps, you must lead the "
        "other two on the next two tricks.",
        "Koz toplama: koz açılmadan as, papaz ve kızdan biriyle çıktıysanız, sonraki iki elde "
        "öteki ikisiyle çıkmak zorundasınız.",
    )

    def narrow(self, hand: Hand, allowed: int) -> int:
        honours = hand.trumps & _TOP_THREE
        if not allowed & honours or not allowed & ~hand.trumps:
            return allowed
        opened = len(hand.plays)
        while (opened and hand.plays[opened - 4].bit & honours) and hand.leaders[
            opened // 4 - 1
        ] == hand.to_play:
            opened -= 4
        if opened == len(hand.plays) or self.breaking.broken_before(hand, opened):
            return allowed
        return allowed & honours
