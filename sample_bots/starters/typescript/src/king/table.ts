import { beats, type Card, QUEEN, rankOf, type Suit, suitOf } from "./cards";
import type { Contract } from "./contract";

/** The part of a hand that every seat can see, and the duties that follow from it. */
export class Table {
  points = [0, 0, 0, 0];
  over = false;
  /** By seat, how many scoring cards it has taken. */
  private taken = [0, 0, 0, 0];
  private scoringPlayed = 0;
  private heartsBroken = false;
  private trumpsBroken = false;
  /** The seat whose koz toplama is under way. */
  private collector: number | undefined = undefined;

  // The open trick: its suit, the card and the seat that win it so far, and what is in it.
  private led: Suit | undefined = undefined;
  private top: Card = "2C";
  private winner = 0;
  private size = 0;
  private trickPoints = 0;
  private trickScoring = 0;

  constructor(
    readonly contract: Contract,
    private tricksLeft: number,
    public toPlay: number,
  ) {}

  clone(): Table {
    const lists = { points: [...this.points], taken: [...this.taken] };
    return Object.assign(new Table(this.contract, 0, 0), this, lists);
  }

  wouldWin(card: Card): boolean {
    return !this.led || beats(card, this.top, this.contract.trump);
  }

  splitEvenly(): boolean {
    const { rules, cardPoints } = this.contract;
    return rules.evenSplitVoids && this.taken.every((count) => 4 * count === cardPoints.size);
  }

  /** The A, K and Q of trumps, where they allow koz toplama. */
  isHonour(card: Card): boolean {
    const { rules, trump } = this.contract;
    return rules.kozToplama && suitOf(card) === trump && rankOf(card) >= QUEEN;
  }

  /** What the seat to play might play if it held these cards. */
  allowed(held: readonly Card[]): readonly Card[] {
    const { led, top } = this;
    if (!led) return this.allowedLeads(held);
    const { rules, trump, cardPoints } = this.contract;
    let legal = prefer(held, (card) => suitOf(card) === led);
    if (suitOf(legal[0]) !== led) {
      if (rules.mustDiscardScoring) legal = prefer(legal, (card) => cardPoints.has(card));
      if (rules.mustDiscardHeart) legal = prefer(legal, (card) => suitOf(card) === "H");
      if (rules.mustRuff) legal = prefer(legal, (card) => suitOf(card) === trump);
    } else if (rules.forcedDrop) {
      legal = prefer(legal, (card) => cardPoints.has(card) && beats(top, card));
    }
    if (rules.mustOvertrump && suitOf(top) === trump) {
      legal = prefer(legal, (card) => beats(card, top));
    }
    return legal;
  }

  private allowedLeads(held: readonly Card[]): readonly Card[] {
    const { rules, trump } = this.contract;
    if (rules.noHeartLead || (rules.heartsMustBeBroken && !this.heartsBroken)) {
      return prefer(held, (card) => suitOf(card) !== "H");
    }
    if (!rules.trumpsMustBeBroken || held.every((card) => suitOf(card) === trump)) return held;
    const honours = held.filter((card) => this.isHonour(card));
    if (this.collector === this.toPlay && honours.length > 0) return honours;
    if (this.trumpsBroken) return held;
    const mayOpen = honours.length === 3 ? honours : [];
    return held.filter((card) => suitOf(card) !== trump || mayOpen.includes(card));
  }

  put(card: Card): void {
    const { rules, trump, cardPoints } = this.contract;
    const seat = this.toPlay;
    const suit = suitOf(card);
    if (this.wouldWin(card)) {
      this.top = card;
      this.winner = seat;
    }
    if (!this.led) {
      this.led = suit;
      const collects = this.isHonour(card) && (this.collector === seat || !this.trumpsBroken);
      this.collector = collects ? seat : undefined;
    }
    this.heartsBroken ||= suit === "H";
    this.trumpsBroken ||= suit === trump && (rules.anyTrumpBreaks || suit !== this.led);
    const points = cardPoints.get(card);
    if (points !== undefined) {
      this.trickPoints += points;
      this.trickScoring++;
    }
    this.toPlay = (seat + 1) % 4;
    if (++this.size === 4) this.takeTrick();
  }

  private takeTrick(): void {
    const { rules, cardPoints, trickPoints } = this.contract;
    this.points[this.winner] += this.trickPoints + trickPoints.at(-this.tricksLeft--)!;
    this.taken[this.winner] += this.trickScoring;
    this.scoringPlayed += this.trickScoring;
    this.size = this.trickPoints = this.trickScoring = 0;
    this.led = undefined;
    this.toPlay = this.winner;
    const allTaken = rules.endsWithLastCard && this.scoringPlayed === cardPoints.size;
    this.over = this.tricksLeft === 0 || allTaken;
  }
}

/** How a duty narrows a choice: one that cannot be met does not apply. */
function prefer(cards: readonly Card[], wanted: (card: Card) => boolean): readonly Card[] {
  const obeying = cards.filter(wanted);
  return obeying.length > 0 ? obeying : cards;
}
