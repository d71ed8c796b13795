import type { Choice } from "../generated/king/v1/Choice";
import type { Ruleset } from "../generated/king/v1/Ruleset";
import { type Card, type Suit, SUITS } from "./cards";

/** What a hand is played for, under the rules in force. */
export interface Contract {
  readonly id: string;
  readonly trump?: Suit;
  /** For taking a card. Cards that score nothing are left out. */
  readonly cardPoints: ReadonlyMap<Card, number>;
  /** For taking the first trick, the second, and so on: one entry for every trick. */
  readonly trickPoints: readonly number[];
  /** All the points of one hand: below 0 in a penalty. */
  readonly total: number;
  readonly rules: Readonly<PlayRules>;
}

/** The duties, and the rules that end or void a hand. Under unknown rules all are off. */
const NO_RULES = {
  heartsMustBeBroken: false,
  noHeartLead: false,
  forcedDrop: false,
  mustDiscardScoring: false,
  mustDiscardHeart: false,
  mustRuff: false,
  mustOvertrump: false,
  trumpsMustBeBroken: false,
  anyTrumpBreaks: false,
  kozToplama: false,
  endsWithLastCard: false,
  evenSplitVoids: false,
  bareRifkiVoids: false,
  noHonourVoids: false,
  twoOfDiamondsDeclares: false,
  twoOfDiamondsLeads: false,
};
type PlayRules = typeof NO_RULES;

/** Looks a choice up in the rules. */
export function contractOf(ruleset: Ruleset, choice: Choice): Contract {
  const given = ruleset.contracts.find(({ id }) => id === choice.contract);
  if (!given) throw new Error(`${ruleset.name} has no contract "${choice.contract}"`);
  const { id } = given;
  const trump = SUITS.find((suit) => suit === choice.trump);
  if (given.hasTrump !== Boolean(trump)) {
    throw new Error(`${id} cannot have the trump suit "${choice.trump}"`);
  }
  const cardPoints = new Map(Object.entries(given.cardPoints) as [Card, number][]);
  const length = ruleset.deck.length / 4;
  const trickPoints = Array.from({ length }, (_, trick) => given.trickPoints[trick] ?? 0);
  const total = [...cardPoints.values(), ...trickPoints].reduce((sum, points) => sum + points, 0);
  const rules = { ...NO_RULES };
  if (isKing(ruleset)) Object.assign(rules, kingRules(id, ruleset.settings));
  if (isRussian(ruleset)) Object.assign(rules, russianRules(id));
  return { id, trump, cardPoints, trickPoints, total, rules };
}

/** Whether the duties of a ruleset are known here. A plugin's are not. */
export function isKnown(ruleset: Ruleset): boolean {
  return isKing(ruleset) || isRussian(ruleset);
}

function kingRules(id: string, settings: Ruleset["settings"]): PlayRules {
  const on = (name: string) => settings[name] === "true";
  const [hearts, rifki, trump] = [id === "no_hearts", id === "rifki", id === "trump"];
  const courtCards = id === "no_queens" || id === "no_men";
  return {
    heartsMustBeBroken: (hearts || rifki) && on("hearts_must_be_broken"),
    noHeartLead: false,
    forcedDrop: (courtCards || rifki) && on("forced_drop"),
    mustDiscardScoring: hearts || courtCards || (rifki && settings.rifki_discard !== "free"),
    mustDiscardHeart: rifki && settings.rifki_discard === "king_else_heart",
    mustRuff: trump,
    mustOvertrump: trump && on("must_overtrump"),
    trumpsMustBeBroken: trump && settings.trumps_must_be_broken !== "no",
    anyTrumpBreaks: settings.trumps_must_be_broken === "by_any_trump",
    kozToplama: trump && on("koz_toplama"),
    endsWithLastCard: hearts || courtCards || rifki,
    evenSplitVoids: JSON.parse(settings.even_split_voids).includes(id),
    bareRifkiVoids: rifki,
    noHonourVoids: trump && on("no_honour_misdeal"),
    twoOfDiamondsDeclares: true,
    twoOfDiamondsLeads: settings.first_lead === "two_of_diamonds",
  };
}

function russianRules(id: string): Partial<PlayRules> {
  const king = id.endsWith("_king");
  return { noHeartLead: king || id.endsWith("_hearts"), mustDiscardScoring: king };
}

const ON_OFF = ["false", "true"];
const HOUSE_RULES: Record<string, string[] | undefined> = {
  hearts_must_be_broken: ON_OFF,
  forced_drop: ON_OFF,
  rifki_discard: ["free", "king", "king_else_heart"],
  trumps_must_be_broken: ["by_ruff", "by_any_trump", "no"],
  koz_toplama: ON_OFF,
  must_overtrump: ON_OFF,
  no_honour_misdeal: ON_OFF,
  opening_penalties: ON_OFF,
  first_lead: ["declarer", "two_of_diamonds"],
};
const KING_IDS = "no_tricks no_hearts no_queens no_men rifki no_last_two trump";
const RUSSIAN_PENALTIES = "no_tricks no_hearts no_boys no_queens no_last_two no_king";
const RUSSIAN_IDS = `${RUSSIAN_PENALTIES} ${RUSSIAN_PENALTIES.replaceAll("no_", "take_")}`;

function isKing(ruleset: Ruleset): boolean {
  const known = ([name, value]: [string, string]) =>
    name === "even_split_voids" || name.startsWith("points.") || HOUSE_RULES[name]?.includes(value);
  return (
    ["dejenere", "classic"].includes(ruleset.name) &&
    idsOf(ruleset) === KING_IDS &&
    Object.entries(ruleset.settings).every(known)
  );
}

function isRussian(ruleset: Ruleset): boolean {
  const plain = Object.keys(ruleset.settings).length === 0;
  return ruleset.name === "russian" && plain && idsOf(ruleset) === RUSSIAN_IDS;
}

function idsOf(ruleset: Ruleset): string {
  return ruleset.contracts.map(({ id }) => id).join(" ");
}
