import { type Card, inDeckOrder, JACK, rankOf, SEATS, suitOf } from "./cards";
import type { Contract } from "./contract";
import { Table } from "./table";

/** The whole state of a hand, hidden cards included. */
export class Hand {
  /**
   * Starts a hand from each seat's cards. Seats may hold fewer than the full number, equally many
   * each, to set up an ending.
   */
  static of(contract: Contract, deal: readonly (readonly Card[])[], leader: number): Hand {
    const size = deal[0]?.length;
    const held = deal.map((cards) => [...cards].sort(inDeckOrder));
    const even = size > 0 && held.length === 4 && held.every((cards) => cards.length === size);
    if (!even || new Set(held.flat()).size !== 4 * size) {
      throw new Error("a deal gives each of four seats equally many cards, and no card twice");
    }
    return new Hand(new Table(contract, size, leader), held);
  }

  private misdeal: boolean;
  private allowed: readonly Card[] | undefined = undefined;

  /** Use `Hand.of` or `turn.sample`. The lists of cards are never changed, so clones share them. */
  constructor(
    private table: Table,
    private held: (readonly Card[])[],
  ) {
    const whole = held.every((cards) => cards.length === table.contract.trickPoints.length);
    this.misdeal = whole && held.some((cards) => this.isMisdeal(cards));
  }

  get contract(): Contract {
    return this.table.contract;
  }

  /** The seat whose turn it is. */
  get toPlay(): number {
    return this.table.toPlay;
  }

  get over(): boolean {
    return this.misdeal || this.table.over;
  }

  /** Why the hand is dealt anew, if it is. */
  get void(): "misdeal" | "even_split" | undefined {
    return this.misdeal ? "misdeal" : this.table.splitEvenly() ? "even_split" : undefined;
  }

  /** The points taken so far, by seat. */
  get points(): number[] {
    return [...this.table.points];
  }

  /** The points that count: all 0 once the hand is void. */
  get scores(): number[] {
    return this.void ? SEATS.map(() => 0) : this.points;
  }

  /** What a seat still holds. */
  cards(seat: number): readonly Card[] {
    return this.held[seat];
  }

  /** What the seat to play may play: nothing once the hand is over. */
  legal(): readonly Card[] {
    return this.over ? [] : (this.allowed ??= this.table.allowed(this.held[this.toPlay]));
  }

  /** Whether a card would beat all that is in the trick so far, as any lead does. */
  wouldWin(card: Card): boolean {
    return this.table.wouldWin(card);
  }

  /** A copy that can be played on without changing this hand. */
  clone(): Hand {
    return new Hand(this.table.clone(), [...this.held]);
  }

  play(card: Card): void {
    if (!this.legal().includes(card)) {
      throw new Error(`${card} is not legal; seat ${this.toPlay} may play [${this.legal()}]`);
    }
    this.put(card);
  }

  /** Plays uniformly random legal cards to the end, and returns the scores. */
  playout(random: () => number): number[] {
    while (!this.over) {
      const legal = this.legal();
      this.put(legal[Math.floor(random() * legal.length)]);
    }
    return this.scores;
  }

  private put(card: Card): void {
    this.held[this.toPlay] = this.held[this.toPlay].filter((other) => other !== card);
    this.table.put(card);
    this.allowed = undefined;
  }

  private isMisdeal(dealt: readonly Card[]): boolean {
    const { bareRifkiVoids, noHonourVoids } = this.contract.rules;
    const guards = (card: Card) => suitOf(card) === "H" && card !== "KH" && card !== "AH";
    return (
      (bareRifkiVoids && dealt.includes("KH") && !dealt.some(guards)) ||
      (noHonourVoids && dealt.every((card) => rankOf(card) < JACK))
    );
  }
}
