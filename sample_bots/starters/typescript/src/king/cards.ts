export const SUITS = ["C", "D", "H", "S"] as const;
const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K", "A"] as const;

export type Suit = (typeof SUITS)[number];
/** A rank and then a suit: "QS" is the queen of spades. */
export type Card = `${(typeof RANKS)[number]}${Suit}`;

export const [JACK, QUEEN, KING, ACE] = [11, 12, 13, 14];
export const SEATS = [0, 1, 2, 3] as const;
/** Clubs, diamonds, hearts, spades, each from the two up. Lists of cards are in this order. */
export const DECK: readonly Card[] = SUITS.flatMap((s) => RANKS.map((r): Card => `${r}${s}`));

const PLACES = new Map(DECK.map((card, place) => [card, place]));

/** 2 to 14: the jack is 11 and the ace 14. */
export function rankOf(card: Card): number {
  return (PLACES.get(card)! % 13) + 2;
}

export function suitOf(card: Card): Suit {
  return card[1] as Suit;
}

/** For `sort`: by rank and then by suit. */
export function compare(a: Card, b: Card): number {
  return rankOf(a) - rankOf(b) || inDeckOrder(a, b);
}

/** For `sort`: by suit and then by rank. */
export function inDeckOrder(a: Card, b: Card): number {
  return PLACES.get(a)! - PLACES.get(b)!;
}

/** Whether a card takes a trick from the one that wins it so far. */
export function beats(card: Card, best: Card, trump?: Suit): boolean {
  return suitOf(card) === suitOf(best) ? rankOf(card) > rankOf(best) : suitOf(card) === trump;
}
