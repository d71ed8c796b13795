// What the playing table says, in the page's language, and the small parts that show it.
const Play = (() => {
  const root = document.querySelector(".game");
  const rules = JSON.parse(root.dataset.rules);
  const names = JSON.parse(root.dataset.names);
  const texts = document.querySelector("[data-words]").dataset;
  const choices = new Map(rules.choices.map((choice) => [choice.word, choice]));

  const part = (name) => root.querySelector(`[data-part="${name}"]`);
  const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
  const say = (key, values = {}) => fill(texts[key], values);

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  // A screen reader makes little of "Q♠".
  function spoken(move) {
    const { card, ranks, suits } = rules.spoken;
    const choice = choices.get(move);
    if (choice) return choice.trump ? `${choice.name} ${suits[choice.trump]}` : choice.name;
    return fill(card, { rank: ranks[move[0]], suit: suits[move[1]] });
  }

  // A card or a contract inside a line of text.
  function chip(move) {
    const choice = choices.get(move);
    const suit = choice ? choice.trump : move[1];
    const shown = make("span", { ariaHidden: "true" }, choice ? choice.title : Cards.name(move));
    const heard = make("span", { className: "visually-hidden" }, spoken(move));
    return make("span", { className: `chip suit-${suit}` }, shown, heard);
  }

  // As `say`, where values may be elements.
  const sayWith = (key, values) =>
    texts[key].split(/\{(\w+)\}/).map((piece, place) => (place % 2 ? values[piece] : piece));

  // Russian King counts in twos, so there a tenth of a point matters.
  const scale = Math.max(...rules.choices.map(({ total }) => Math.abs(total))) < 100 ? 10 : 1;
  const rounded = (points) => Math.round(points * scale) / scale;
  const amount = (points) => rounded(points).toLocaleString(document.documentElement.lang);
  const signed = (points) => CardTable.signed(rounded(points));

  function announce(text) {
    const log = part("spoken");
    log.append(make("p", {}, text));
    if (log.children.length > 12) log.firstChild.remove();
  }

  return { root, rules, names, choices, part, make, say, sayWith, spoken, chip, amount, signed, announce };
})();
