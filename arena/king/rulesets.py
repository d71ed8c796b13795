"""King itself: seven contracts, composed from the rules that the settings ask for."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from arena.king import duties, russian, voids
from arena.king.cards import HEARTS, cards_of, mask_of, rank_mask
from arena.king.declaring import (
    PENALTY,
    TRUMP,
    DeclarerLeads,
    OpeningPenalties,
    Quotas,
    TwoOfDiamondsLeads,
)
from arena.king.hand import Contract, Duty, Ruleset
from arena.king.house_rules import DEJENERE, PRESETS, apply_changes, choose_from
from arena.king.rules import RulesError
from arena.messages import Message, Words, joined

Settings = Mapping[str, Any]

_QUEENS, _MEN, _RIFKI = rank_mask("Q"), rank_mask("JK"), mask_of("KH")
_DISCARD_HEART = duties.must_discard(HEARTS, "a heart", "kupa")
_DISCARD_QUEEN = duties.must_discard(_QUEENS, "a queen", "kız")
_DISCARD_MAN = duties.must_discard(_MEN, "a jack or a king", "vale ya da papaz")
_DISCARD_RIFKI = duties.must_discard(_RIFKI, "the K♥", "kupa papazını")
_ELSE_HEART = duties.MustPlay(
    HEARTS,
    Words(
        "With no card of the suit led and no K♥, you must play a heart if you can.",
        "Elinizde ne açılan renkten kâğıt ne de kupa papazı varsa, bir kupanız olduğunda onu "
        "vermek zorundasınız.",
    ),
)
_RIFKI_DISCARDS = {
    "free": (),
    "king": (_DISCARD_RIFKI,),
    "king_else_heart": (_DISCARD_RIFKI, _ELSE_HEART),
}


def king_rules(name: str = "dejenere", changes: Settings | None = None) -> Ruleset:
    """A built-in ruleset, with house rules on top. Raises RulesError."""
    if name not in PRESETS:
        problem = Message('"%(name)s" is not built in.', name=name)
        raise RulesError(joined([problem, choose_from(PRESETS)]))
    if name == russian.NAME:
        for key in changes or ():
            problem = Message("Russian King has no house rules. Remove %(key)s.", key=key)
            raise RulesError(problem, (key,))
        return russian.russian_rules()
    settings = apply_changes(PRESETS[name], changes or {})
    contracts = (*_penalties(settings), _trump(settings))
    return Ruleset(
        name=name,
        contracts=contracts,
        settings=settings,
        declaring=OpeningPenalties(Quotas()) if settings["opening_penalties"] else Quotas(),
        first_lead=DeclarerLeads()
        if settings["first_lead"] == "declarer"
        else TwoOfDiamondsLeads(),
        warnings=(*_wrong_signs(settings["points"]), *_wrong_sum(contracts)),
    )


def _penalties(settings: Settings) -> tuple[Contract, ...]:
    points = settings["points"]
    heart_lead = (duties.HeartsMustBeBroken(),) if settings["hearts_must_be_broken"] else ()
    drop = (duties.ForcedDrop(),) if settings["forced_drop"] else ()

    def avoid_cards(contract_id: str, name: Words, cards: int, *discards: Duty) -> Contract:
        return Contract(
            contract_id,
            name,
            PENALTY,
            card_points=dict.fromkeys(map(str, cards_of(cards)), points[contract_id]),
            ends_with_last_card=True,
            on_discard=discards,
            annulments=(voids.EvenSplit(),) if contract_id in settings["even_split_voids"] else (),
        )

    def avoid_tricks(contract_id: str, name: Words, last: int) -> Contract:
        trick_points = (0,) * (13 - last) + (points[contract_id],) * last
        return Contract(contract_id, name, PENALTY, trick_points=trick_points)

    hearts = avoid_cards("no_hearts", Words("No Hearts", "Kupa Almaz"), HEARTS, _DISCARD_HEART)
    queens = avoid_cards("no_queens", Words("No Queens", "Kız Almaz"), _QUEENS, _DISCARD_QUEEN)
    men = avoid_cards("no_men", Words("No Men", "Erkek Almaz"), _MEN, _DISCARD_MAN)
    rifki_discards = _RIFKI_DISCARDS[settings["rifki_discard"]]
    rifki = avoid_cards("rifki", Words("Rıfkı", "Rıfkı"), _RIFKI, *rifki_discards)
    return (
        avoid_tricks("no_tricks", Words("No Tricks", "El Almaz"), last=13),
        replace(hearts, on_lead=heart_lead),
        replace(queens, on_follow=drop),
        replace(men, on_follow=drop),
        replace(rifki, on_lead=heart_lead, on_follow=drop, misdeals=(voids.BareRifki(),)),
        avoid_tricks("no_last_two", Words("No Last Two", "Son İki"), last=2),
    )


def _trump(settings: Settings) -> Contract:
    overtrump = (duties.MustOvertrump(),) if settings["must_overtrump"] else ()
    return Contract(
        "trump",
        Words("Trumps", "Koz"),
        TRUMP,
        has_trump=True,
        trick_points=(settings["points"]["trump"],) * 13,
        on_lead=_trump_lead(settings),
        on_follow=overtrump,
        on_discard=(duties.MustRuff(), *overtrump),
        misdeals=(voids.NoHonour(),) if settings["no_honour_misdeal"] else (),
    )


def _trump_lead(settings: Settings) -> tuple[Duty, ...]:
    broken_by = settings["trumps_must_be_broken"]
    if broken_by == "no":
        return ()
    breaking = duties.TrumpsMustBeBroken(broken_by == "by_any_trump", settings["koz_toplama"])
    return (duties.FinishKozToplama(breaking), breaking) if breaking.koz_toplama else (breaking,)


def _wrong_signs(points: Mapping[str, int]) -> tuple[str, ...]:
    return tuple(
        Message(
            "%(name)s = %(each)s turns that contract upside down. If you did not mean that, write "
            "%(name)s = %(opposite)s.",
            name=name,
            each=each,
            opposite=-each,
        )
        for name, each in points.items()
        if each * DEJENERE["points"][name] < 0
    )


def _wrong_sum(contracts: tuple[Contract, ...]) -> tuple[str, ...]:
    penalties = sum(c.total for c in contracts if c.kind == PENALTY) * Quotas.times_each_penalty
    trumps = sum(c.total for c in contracts if c.kind == TRUMP) * Quotas.trumps * 4
    if penalties + trumps == 0:
        return ()
    return (
        Message(
            "With these points a match adds up to %(total)s, not 0: penalties give "
            "%(penalties)s and trump hands %(trumps)s. Unequal numbers of matches will mislead.",
            total=format(penalties + trumps, "+"),
            penalties=format(penalties, "+"),
            trumps=format(trumps, "+"),
        ),
    )
