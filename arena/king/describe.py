"""Any ruleset in plain words, put together from what its parts say of themselves."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from arena.king.cards import DECK, RANKS, SUIT_MASKS, SUIT_SIGNS, cards_of, mask_of, rank_mask
from arena.king.hand import Contract, Outline, Ruleset
from arena.king.house_rules import PRESETS
from arena.king.rules import Choice
from arena.messages import Words

LANGUAGES = ("en", "tr")

_SUIT_NAMES = {
    "C": Words("club", "sinek"),
    "D": Words("diamond", "karo"),
    "H": Words("heart", "kupa"),
    "S": Words("spade", "maça"),
}
_RANK_NAMES = {
    "T": Words("10", "10"),
    "J": Words("jack", "vale"),
    "Q": Words("queen", "kız"),
    "K": Words("king", "papaz"),
    "A": Words("ace", "as"),
}
_SEATS = Words(
    "Four players sit in seats 0 to 3, and play passes from each seat to the next. "
    "{cards} cards are dealt, {each} each; the ace is high.",
    "Dört oyuncu 0’dan 3’e numaralı yerlerde oturur; sıra her oyuncudan bir sonrakine geçer. "
    "Herkese {each} olmak üzere {cards} kâğıt dağıtılır; en büyük kâğıt astır.",
)
_HANDS = Words("A match has {hands} hands.", "Bir maç {hands} oyundan oluşur.")
_VOID = Words(
    "A hand that is void or dealt anew scores nothing and uses up no choice. The same declarer "
    "chooses again, with new cards.",
    "Bozulan ya da yeniden dağıtılan oyunda puan yazılmaz, hak da harcanmaz. Aynı oyuncu yeni "
    "kâğıtlarla yeniden seçer.",
)
_UP_OR_DOWN = Words(
    "A player who ends above 0 is up (çıkar), and one below 0 is down (batar). Exactly 0 is "
    "neither.",
    "Maçı artıda bitiren çıkar, ekside bitiren batar. Tam 0 ile bitiren ne çıkar ne batar.",
)
_FOLLOW = Words(
    "You must follow suit if you can. Otherwise any card will do, unless the contract has a "
    "rule for it.",
    "Elinizde varsa açılan renge uymak zorundasınız. Yoksa, oynanan oyunun bir kuralı "
    "gerektirmedikçe istediğiniz kâğıdı atabilirsiniz.",
)
_WINNER = Words(
    "The highest trump wins a trick, or else the highest card of the suit led. Its winner leads "
    "next.",
    "Eli en büyük koz, koz yoksa açılan rengin en büyük kâğıdı alır. Sonraki ele, eli alan çıkar.",
)
_WINNER_WITHOUT_TRUMPS = Words(
    "The highest card of the suit led wins a trick. Its winner leads next.",
    "Eli, açılan rengin en büyük kâğıdı alır. Sonraki ele, eli alan çıkar.",
)
_NO_CODE = Words(
    "The plugin that has these rules is not installed here, so the order of play and the duties "
    "in each contract cannot be shown.",
    "Bu kuralları içeren eklenti burada kurulu olmadığından oyunların sırası ve her oyundaki "
    "zorunluluklar gösterilemiyor.",
)
_NAMES_TRUMP = Words("The declarer names the trump suit.", "Koz rengini oyunu söyleyen belirler.")
_ENDS_EARLY = Words(
    "The hand ends as soon as every card that scores has been taken.",
    "Puan yazan kâğıtların hepsi alınınca oyun biter.",
)
_SCORING = Words("Scores {scores} ({total} in all).", "Puan: {scores} (toplam {total}).")


class Section(NamedTuple):
    """`id` is "match", "tricks" or "settings", or "contract-" and a contract's id."""

    id: str
    title: str
    lines: tuple[str, ...]


def describe(rules: Outline, language: str = "en") -> tuple[Section, ...]:
    """Plain text, to be escaped by whoever shows it: a plugin may have written it."""

    def section(section_id: str, title: Words, lines: Iterator[Words]) -> Section:
        said = dict.fromkeys(line.say(language) for line in lines)
        return Section(section_id, title.say(language), tuple(said))

    sections = [
        section("match", Words("The match", "Maç"), _match(rules)),
        section("tricks", Words("Playing a trick", "Elin oynanışı"), _tricks(rules)),
        *(section(f"contract-{c.id}", _title(c), _contract(c, rules)) for c in rules.contracts),
        section("settings", Words("House rules", "Masa kuralları"), map(Words, changes(rules))),
    ]
    return tuple(section for section in sections if section.lines)


def contract_name(choice: Choice, rules: Outline, language: str = "en") -> str:
    name = rules.contract(choice.contract).name.say(language)
    return f"{name} {SUIT_SIGNS[choice.trump]}" if choice.trump else name


def changes(rules: Outline) -> list[str]:
    """The settings as lines of TOML: for a built-in ruleset, only those that were changed."""
    preset = set(_toml_lines(PRESETS.get(rules.name, {})))
    return [line for line in _toml_lines(rules.settings) if line not in preset]


def _toml_lines(settings: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in settings.items():
        if isinstance(value, Mapping):
            yield from _toml_lines(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key} = {json.dumps(value, ensure_ascii=False)}"


def _match(rules: Outline) -> Iterator[Words]:
    yield _fill(_SEATS, cards=len(rules.deck), each=len(rules.deck) // 4)
    if rules.deck != DECK:
        deck = " ".join(card.pretty for card in rules.deck)
        yield Words(f"The deck is {deck}.", f"Deste: {deck}.")
    yield _fill(_HANDS, hands=rules.hands)
    yield rules.declaring.words if isinstance(rules, Ruleset) else _NO_CODE
    if any(contract.misdeals or contract.annulments for contract in rules.contracts):
        yield _VOID
    yield _UP_OR_DOWN


def _tricks(rules: Outline) -> Iterator[Words]:
    if isinstance(rules, Ruleset):
        yield rules.first_lead.words
    yield _FOLLOW
    yield _WINNER if any(c.has_trump for c in rules.contracts) else _WINNER_WITHOUT_TRUMPS


def _title(contract: Contract) -> Words:
    en, tr = contract.name
    return Words(f"{en} ({tr})" if tr and tr != en else en, tr)


def _contract(contract: Contract, rules: Outline) -> Iterator[Words]:
    if scores := [*_card_scores(contract, mask_of(rules.deck)), *_trick_scores(contract)]:
        yield _fill(_SCORING, scores=_join(scores, "; "), total=_signed(contract.total))
    if contract.has_trump:
        yield _NAMES_TRUMP
    yield from (rule.words for rule in contract.misdeals)
    # A lead's later duties are the more general ones, so they are easier to read first.
    duties = (*reversed(contract.on_lead), *contract.on_discard, *contract.on_follow)
    yield from (duty.words for duty in duties)
    if contract.ends_with_last_card:
        yield _ENDS_EARLY
    yield from (rule.words for rule in contract.annulments)


def _card_scores(contract: Contract, deck: int) -> Iterator[Words]:
    worth: defaultdict[int, int] = defaultdict(int)
    for card, points in contract.card_points.items():
        worth[points] |= mask_of([card])
    for points, cards in worth.items():
        yield _worth(points, _cards(cards, deck))


def _cards(cards: int, deck: int) -> Words:
    suits = {name: SUIT_MASKS[suit] for suit, name in _SUIT_NAMES.items()}
    ranks = {_RANK_NAMES.get(rank, Words(rank, rank)): rank_mask(rank) for rank in RANKS}
    for groups in (suits, ranks):
        touched = {name: group & deck for name, group in groups.items() if group & cards}
        if sum(touched.values()) == cards:
            return _fill(Words("each {names}", "her {names}"), names=_listed(list(touched)))
    names = _listed([Words(card.pretty) for card in cards_of(cards)])
    if cards.bit_count() == 1:
        return _fill(Words("the {names}", "{names}"), names=names)
    return _fill(Words("each of {names}", "{names} kâğıtlarının her biri"), names=names)


def _trick_scores(contract: Contract) -> Iterator[Words]:
    for points in filter(None, dict.fromkeys(contract.trick_points)):
        numbers = [n for n, worth in enumerate(contract.trick_points, 1) if worth == points]
        if len(numbers) == len(contract.trick_points):
            which = Words("each trick", "her el")
        elif len(numbers) == 1:
            which = Words("trick {numbers}", "{numbers} el")
        else:
            which = Words("each of tricks {numbers}", "{numbers} ellerin her biri")
        ordinals = _listed([Words(f"{number}", f"{number}.") for number in numbers])
        yield _worth(points, _fill(which, numbers=ordinals))


def _worth(points: int, what: Words) -> Words:
    return _fill(
        Words("{points} for {what}", "{what} için {points}"), points=_signed(points), what=what
    )


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def _listed(items: Sequence[Words]) -> Words:
    if len(items) == 1:
        return items[0]
    return _fill(
        Words("{most} and {last}", "{most} ve {last}"), most=_join(items[:-1], ", "), last=items[-1]
    )


def _join(items: Sequence[Words], separator: str) -> Words:
    return Words(*(separator.join(item.say(language) for item in items) for language in LANGUAGES))


def _fill(template: Words, **values: Words | str | int) -> Words:
    def say(language: str) -> str:
        said = {k: v.say(language) if isinstance(v, Words) else v for k, v in values.items()}
        return template.say(language).format(**said)

    return Words(*map(say, LANGUAGES))
