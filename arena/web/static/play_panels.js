// What lies over and beside the playing table: the contracts to choose, the result, the notes.
const Panels = (() => {
  const { rules, names, choices, part, make, say, sayWith, chip, signed } = Play;

  const totals = (sheet) => names.map((_, seat) => sheet.reduce((sum, { scores }) => sum + scores[seat], 0));
  const tone = (points) => (points > 0 ? "up" : points < 0 ? "down" : "even");
  const list = (lines) => make("ul", {}, ...lines.map((line) => make("li", {}, line)));

  function row(title, scores, className = "") {
    const cells = scores.map((points) => make("td", { className: `num ${tone(points)}` }, signed(points)));
    return make("tr", { className }, make("th", { scope: "row" }, title), ...cells);
  }

  // In a match, a contract that is used up stays in its place, and says why when it is pressed.
  function chooser(legal, advice, onChoice) {
    const offered = rules.choices.filter(({ word }) => rules.hands > 1 || legal.includes(word));
    const buttons = offered.map(({ word, trump, total, lines }) => {
      const value = advice?.values[word];
      const figure = value === undefined ? signed(total) : `≈ ${signed(value)}`;
      const button = make("button", { type: "button", value: word, title: lines[0] ?? "" }, chip(word), " ", make("small", {}, figure));
      button.ariaDisabled = String(!legal.includes(word));
      button.classList.toggle("suit", Boolean(trump));
      button.classList.toggle("best", word === advice?.best);
      button.classList.toggle("played", word === advice?.played);
      button.addEventListener("click", () => onChoice(word));
      return button;
    });
    part("choices").replaceChildren(...buttons);
  }

  function result({ sheet, phase }) {
    const last = sheet.at(-1);
    const sums = totals(sheet);
    const [own] = sums;
    const matchOver = phase === "over" && rules.hands > 1;
    const title = `${choices.get(last.choice).title}: ${last.void ? say("voidMark") : signed(last.scores[0])}`;
    const place = say("place", { place: 1 + sums.filter((sum) => sum > own).length });
    part("outcome").textContent = matchOver ? say(tone(own), { points: signed(own) }) : title;
    part("remark").textContent = matchOver ? place : last.void ? say("void") : "";
    const rows = [row(say("thisHand"), last.scores)];
    if (rules.hands > 1) rows.push(row(say("total"), sums, "sum"));
    part("points").replaceChildren(...rows);
  }

  function verdictOn({ played, best, loss }) {
    if (!loss) return sayWith("sound", { played: chip(played) });
    return sayWith("mistake", { played: chip(played), best: chip(best), points: Play.amount(loss) });
  }

  const momentOf = ({ play }) => (play === null ? say("contract") : say("trick", { number: (play >> 2) + 1 }));

  // Without `decisions`, `waiting` says why there are none yet.
  function review(decisions, waiting, onDecision) {
    const entry = (decision) => {
      const text = make("span", {}, make("b", {}, momentOf(decision)), " ", ...verdictOn(decision));
      return make("li", {}, make("button", { type: "button", onclick: (event) => onDecision(decision, event.currentTarget) }, text));
    };
    const mistakes = (decisions ?? []).filter(({ loss }) => loss).sort((a, b) => b.loss - a.loss);
    const others = (decisions ?? []).filter(({ loss }) => !loss);
    const points = Play.amount(mistakes.reduce((sum, { loss }) => sum + loss, 0));
    const verdict = mistakes.length ? "lost" : others.length ? "noMistake" : "noDecision";
    part("verdict").textContent = decisions ? say(verdict, { points }) : waiting;
    part("mistakes").replaceChildren(...mistakes.map(entry));
    part("others").replaceChildren(...others.map(entry));
    part("sound").hidden = !others.length;
  }

  // They tell no more than the table has shown, which is `count` cards.
  function notes({ hand, sheet, legal }, count) {
    const shown = hand.choice ? [hand.choice] : legal;
    const contracts = new Map(shown.map((word) => [choices.get(word).contract, choices.get(word)]));
    part("rules").replaceChildren(
      ...[...contracts.values()].flatMap(({ name, lines }) => [make("h3", {}, name), list(lines)]),
      list(hand.choice ? rules.tricks : [rules.declaring]),
    );
    const tricks = hand.points.slice(0, count >> 2).map((points, trick) => {
      const cards = hand.plays.slice(4 * trick, 4 * trick + 4).flatMap((card) => [chip(card), " "]);
      const taker = make("b", { className: tone(points) }, `${names[hand.leaders[trick + 1]]} ${points ? signed(points) : ""}`);
      return make("li", {}, `${names[hand.leaders[trick]]}: `, ...cards, "→ ", taker);
    });
    part("tricks").replaceChildren(...tricks);
    const finished = sheet.slice(0, count === hand.plays.length ? undefined : hand.index);
    const counted = finished.filter((line) => !line.void);
    const lines = counted.map(({ choice, scores }, index) => row(`${index + 1}. ${choices.get(choice).title}`, scores));
    part("sheet").replaceChildren(...lines, row(say("total"), totals(counted), "sum"));
    const number = sheet.slice(0, hand.index).filter((line) => !line.void).length + 1;
    part("progress").textContent = rules.hands > 1 ? say("progress", { number, hands: rules.hands }) : say("oneHand");
  }

  return { chooser, result, review, notes, verdictOn, momentOf };
})();
