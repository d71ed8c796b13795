import type { Turn } from "../turn";
import { type Card, inDeckOrder, SEATS } from "./cards";
import type { Contract } from "./contract";
import { Hand } from "./hand";
import { Table } from "./table";

const MOST_TRIES = 10_000;
const NO_DEAL = "no deal agrees with the cards that were played";

/**
 * Guesses the hidden cards of one turn. A seat cannot hold a card that would have made one of its
 * plays illegal, and among the deals that remain all are equally likely.
 */
export class Sampler {
  private readonly unseen: readonly Card[];
  /** By seat, the cards that it was surely dealt. */
  private readonly known: Card[][];
  /** By seat, the unseen cards that it can have. */
  private mayHold: Set<Card>[];
  /** The other seats, and how many unseen cards each of them holds. */
  private readonly others: number[];
  private readonly room: number[];
  /**
   * ways[n][a][b] counts the ways to deal the first n unseen cards so that the first of the others
   * gets a of them and the second b.
   */
  private ways: number[][][] = [];
  private readonly leader: number;

  constructor(private readonly turn: Turn) {
    const { seat, view, plays, contract } = turn;
    this.unseen = turn.unseen;
    this.known = SEATS.map((s) => plays.filter((play) => play.seat === s).map(({ card }) => card));
    this.known[seat].push(...turn.hand);
    this.mayHold = SEATS.map((s) => new Set(s === seat ? [] : this.unseen));
    this.others = SEATS.filter((s) => s !== seat);
    this.room = this.others.map((s) => turn.rules.deck.length / 4 - this.known[s].length);
    this.leader = plays[0]?.seat ?? seat;
    if (contract) {
      this.ruleOutCards(contract);
      const opensMatch = view.history.length === 0 && view.choicesLeft.length > 0;
      if (contract.rules.twoOfDiamondsLeads) this.place("2D", this.leader);
      else if (contract.rules.twoOfDiamondsDeclares && opensMatch) this.place("2D", view.declarer);
    }
    if (this.countDeals() === 0) throw new Error(NO_DEAL);
  }

  /** A hand whose contract is still being chosen. It may turn out a misdeal. */
  opening(contract: Contract): Hand {
    const deal = this.deal();
    const holder = deal.findIndex((cards) => cards.includes("2D"));
    const leader = contract.rules.twoOfDiamondsLeads ? holder : this.turn.view.declarer;
    return new Hand(new Table(contract, contract.trickPoints.length, leader), deal);
  }

  /**
   * A hand that is under way. Misdeals and koz toplama hang on several cards at once, so a deal is
   * kept only if its replay bears them out.
   */
  current(contract: Contract): Hand {
    tries: for (let count = 0; count < MOST_TRIES; count++) {
      const table = new Table(contract, contract.trickPoints.length, this.leader);
      const hand = new Hand(table, this.deal());
      for (const { card } of this.turn.plays) {
        if (!hand.legal().includes(card)) continue tries;
        hand.play(card);
      }
      if (!hand.over) return hand;
    }
    throw new Error(NO_DEAL);
  }

  private ruleOutCards(contract: Contract): void {
    const table = new Table(contract, contract.trickPoints.length, this.leader);
    // More cards only ever forbid more, but for the honours that allow koz toplama.
    const honours = this.unseen.filter((card) => table.isHonour(card));
    for (const { seat, card: played } of this.turn.plays) {
      const later = this.known[seat].slice(this.known[seat].indexOf(played));
      const fits = (...more: Card[]) => table.allowed([...later, ...more]).includes(played);
      for (const card of this.mayHold[seat]) {
        const rest = honours.filter((honour) => honour !== card);
        if (!fits(card) && !fits(card, ...rest)) this.mayHold[seat].delete(card);
      }
      table.put(played);
    }
  }

  private place(card: Card, holder: number): void {
    const before = this.mayHold;
    this.mayHold = before.map((cards) => new Set(cards));
    for (const seat of this.others) if (seat !== holder) this.mayHold[seat].delete(card);
    // A position that was set up by hand may have any leader and any declarer.
    if (this.countDeals() === 0) this.mayHold = before;
  }

  private countDeals(): number {
    const [mostA, mostB] = this.room;
    const grid = (count: (a: number, b: number) => number) =>
      Array.from({ length: mostA + 1 }, (_, a) =>
        Array.from({ length: mostB + 1 }, (_, b) => count(a, b)),
      );
    this.ways = [grid((a, b) => (a + b === 0 ? 1 : 0))];
    for (const n of this.unseen.keys()) {
      const count = (a: number, b: number) =>
        this.waysWith(n, 0, a, b) + this.waysWith(n, 1, a, b) + this.waysWith(n, 2, a, b);
      this.ways.push(grid(count));
    }
    return this.ways[this.unseen.length][mostA][mostB];
  }

  /** The part of ways[n + 1][a][b] in which one of the others gets the last card. */
  private waysWith(n: number, other: number, a: number, b: number): number {
    if (other === 0) a--;
    if (other === 1) b--;
    const possible = a >= 0 && b >= 0 && this.mayHold[this.others[other]].has(this.unseen[n]);
    return possible ? this.ways[n][a][b] : 0;
  }

  private deal(): Card[][] {
    const deal = this.known.map((cards) => [...cards]);
    const room = [...this.room];
    for (let n = this.unseen.length - 1; n >= 0; n--) {
      const [a, b] = room;
      const first = this.waysWith(n, 0, a, b);
      const second = this.waysWith(n, 1, a, b);
      const pick = this.turn.random() * this.ways[n + 1][a][b];
      const other = pick < first ? 0 : pick < first + second ? 1 : 2;
      deal[this.others[other]].push(this.unseen[n]);
      room[other]--;
    }
    return deal.map((cards) => cards.sort(inDeckOrder));
  }
}
