import type { Choice } from "./generated/king/v1/Choice";
import type { Ruleset } from "./generated/king/v1/Ruleset";
import type { View } from "./generated/king/v1/View";
import { beats, type Card, SEATS, type Suit, suitOf } from "./king/cards";
import { type Contract, contractOf, isKnown } from "./king/contract";
import type { Hand } from "./king/hand";
import { Sampler } from "./king/sampling";

export type { Card, Choice, Ruleset, View };

/** One card on the table. */
export interface Play {
  seat: number;
  card: Card;
}

/** What a decision may depend on. */
export class Turn {
  /** A number from 0 up to 1. Use it in place of Math.random, and games repeat exactly. */
  readonly random: () => number;
  /** Yours. */
  readonly seat: number;
  /** The cards that you hold. */
  readonly hand: readonly Card[];
  /** The cards already in the open trick. */
  readonly trick: readonly Play[];
  /** All the cards played in this hand, in order. */
  readonly plays: readonly Play[];
  /** Whether this kit knows the rules in force. It does not know a plugin's. */
  readonly canSimulate: boolean;
  private chosen?: Contract;
  private sampler?: Sampler;

  constructor(
    /** Your cards, the tricks so far, the scores and the clock. */
    readonly view: View,
    /** The contracts and how each one scores. */
    readonly rules: Ruleset,
  ) {
    this.random = seeded(view.seed);
    this.seat = view.seat;
    this.hand = view.hand as Card[];
    this.trick = view.currentTrick as Play[];
    this.plays = [...view.tricks.flatMap((trick) => trick.plays as Play[]), ...this.trick];
    this.canSimulate = isKnown(rules);
  }

  /** What is being played; undefined while the contract is being chosen. */
  get contract(): Contract | undefined {
    return this.view.choice ? (this.chosen ??= contractOf(this.rules, this.view.choice)) : undefined;
  }

  /** The play that wins the open trick so far; undefined when you lead. */
  get winning(): Play | undefined {
    const better = (best: Play, play: Play) =>
      beats(play.card, best.card, this.contract?.trump) ? play : best;
    return this.trick.length > 0 ? this.trick.reduce(better) : undefined;
  }

  /** Whether a card would beat all that is in the trick so far, as any lead does. */
  wouldWin(card: Card): boolean {
    const best = this.winning;
    return !best || beats(card, best.card, this.contract?.trump);
  }

  /** The cards in the other three hands. */
  get unseen(): Card[] {
    const seen = new Set([...this.hand, ...this.plays.map(({ card }) => card)]);
    return (this.rules.deck as Card[]).filter((card) => !seen.has(card));
  }

  /** By seat, the suits that it has failed to follow. */
  get outOf(): Set<Suit>[] {
    const suits = SEATS.map(() => new Set<Suit>());
    for (const [place, { seat, card }] of this.plays.entries()) {
      const led = suitOf(this.plays[place - (place % 4)].card);
      if (suitOf(card) !== led) suits[seat].add(led);
    }
    return suits;
  }

  /**
   * This hand, with the hidden cards guessed to agree with all that you have seen. While the
   * contract is being chosen, `choice` says which to try. Without `canSimulate`, `approximate`
   * accepts a game with the right points and no duty but to follow suit.
   */
  sample({ choice, approximate }: { choice?: Choice; approximate?: boolean } = {}): Hand {
    if (!approximate && !this.canSimulate) {
      throw new Error(
        `this kit does not know the ruleset "${this.rules.name}". Check turn.canSimulate first, ` +
          "or call turn.sample({ approximate: true })",
      );
    }
    this.sampler ??= new Sampler(this);
    const { contract } = this;
    if (!contract) {
      if (choice) return this.sampler.opening(contractOf(this.rules, choice));
      throw new Error("no contract is chosen yet; say which to try: turn.sample({ choice })");
    }
    if (choice && (choice.contract !== contract.id || choice.trump !== (contract.trump ?? ""))) {
      throw new Error(`the contract is ${contract.id} already; call turn.sample()`);
    }
    return this.sampler.current(contract);
  }
}

/** JavaScript has no generator that takes a seed. This is a counter put through an integer hash. */
function seeded(counter: number): () => number {
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}
