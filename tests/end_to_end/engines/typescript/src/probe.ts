// Answers the questions of ../../exam.py with the kit's modules.
import { SEATS } from "./king/cards";
import { contractOf } from "./king/contract";
import { Hand } from "./king/hand";
import * as search from "./search";
import type { Card, Choice, Turn } from "./turn";

export function probe(turn: Turn, [question, ...words]: string[]): string {
  if (question === "view") return helpers(turn);
  if (question === "hand") return replay(turn, words);
  if (question === "sample") return samples(turn, Number(words[0]), choiceOf(words[1]));
  if (turn.contract) return search.playCard(turn, words as Card[]);
  const legal = words.map(choiceOf);
  return words[legal.indexOf(search.chooseContract(turn, legal))];
}

function helpers(turn: Turn): string {
  if (throws(() => turn.sample()) === turn.canSimulate) return "sample and canSimulate disagree";
  return (
    line("exact", Number(turn.canSimulate)) +
    line("unseen", ...turn.unseen) +
    line("out_of", ...turn.outOf.map((suits) => [...suits].sort().join("") || "-")) +
    line("winning", ...(turn.winning ? [turn.winning.seat, turn.winning.card] : [])) +
    line("would_win", ...turn.hand.filter((card) => turn.wouldWin(card)))
  );
}

function replay(turn: Turn, [choice, _, leader, ...words]: string[]): string {
  const cards = words as Card[];
  const deal = SEATS.map(() => cards.splice(0, turn.rules.deck.length / 4));
  const hand = Hand.of(contractOf(turn.rules, choiceOf(choice)), deal, Number(leader));
  let text = "";
  for (const card of cards) {
    const barred = hand.cards(hand.toPlay).find((held) => !hand.legal().includes(held));
    if (barred && !throws(() => hand.play(barred))) return `${barred} was not refused`;
    text += line("legal", hand.toPlay, ...hand.legal());
    hand.play(card);
  }
  return text + (hand.over ? line("end", hand.void ?? "-", ...hand.scores) : "");
}

function samples(turn: Turn, length: number, choice: Choice): string {
  return Array.from({ length }, () => {
    const hand = turn.sample({ choice, approximate: true });
    const scores = hand.clone().playout(turn.random);
    return line(hand.toPlay, ...scores, ...SEATS.flatMap((seat) => hand.cards(seat)));
  }).join("");
}

function throws(attempt: () => unknown): boolean {
  try {
    attempt();
    return false;
  } catch {
    return true;
  }
}

function choiceOf(word: string): Choice {
  const [contract, trump = ""] = word.split(":");
  return { contract, trump };
}

function line(...words: (string | number)[]): string {
  return `${words.join(" ")}\n`;
}
