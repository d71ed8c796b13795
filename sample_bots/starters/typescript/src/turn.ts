import type { Choice } from "./generated/king/v1/Choice";
import type { Ruleset } from "./generated/king/v1/Ruleset";
import type { View } from "./generated/king/v1/View";

export type { Choice, Ruleset, View };

/** What a decision may depend on. */
export interface Turn {
  /** Your cards, the tricks so far, the scores and the clock. */
  view: View;
  /** The contracts and how each one scores. */
  rules: Ruleset;
  /** A number from 0 up to 1. Use it in place of Math.random, and games repeat exactly. */
  random(): number;
}

export function newTurn(view: View, rules: Ruleset): Turn {
  // JavaScript has no generator that takes a seed. This is a counter put through an integer hash.
  let counter = view.seed;
  function random(): number {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }
  return { view, rules, random };
}
