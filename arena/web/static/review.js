// Lays a review over the replay: marks its mistakes, jumps between them and shows the values.
(() => {
  const root = document.querySelector("[data-review]");
  const words = root.dataset;
  const part = (name) => root.querySelector(`[data-part="${name}"]`);
  const command = document.querySelector("[data-ask]");
  const decisions = JSON.parse(words.review);
  const mistakes = decisions.filter(({ loss }) => loss);
  let at;

  // The choice of a contract and the first lead are at the same place, before any card.
  const placeOf = ({ hand, play, card }) => hand * 100 + (card ?? play ?? 0);
  const isCard = ({ play }) => play !== null;

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  // A card's values stay up while it lies on the table as the last one played.
  function decisionsHere() {
    const here = decisions.filter((one) => placeOf(one) === placeOf(at));
    const justMade = decisions.filter((one) => isCard(one) && placeOf(one) === placeOf(at) - 1);
    return here.length ? here : justMade;
  }

  function markOf(decision, move) {
    if (move === decision.played) return decision.loss ? "mistaken" : "chosen";
    return move === decision.best ? "better" : "";
  }

  function verdict(decision) {
    const name = isCard(decision) ? Cards.name : String;
    const { best, played, loss } = decision;
    const said = { best: name(best), played: name(played), points: loss };
    const moves = decision.values.map(([move, value]) => {
      const mark = markOf(decision, move);
      const shown = isCard(decision) ? Cards.draw(move) : element("span", "", move);
      const remark = mark === "better" ? words.better : mark ? words.played : "";
      return element("li", mark, shown, element("b", "", value), element("small", "", remark));
    });
    return element(
      "div",
      "verdict",
      element("p", loss ? "down" : "", Replay.fill(loss ? words.mistake : words.sound, said)),
      element("p", "hint", isCard(decision) ? words.cards : words.choices),
      element("ul", isCard(decision) ? "worth" : "worth of-choices", ...moves),
    );
  }

  function markTable(shown) {
    for (const card of document.querySelectorAll(".card-table .card")) {
      const decision = shown.find(isCard);
      card.dataset.mark = decision ? markOf(decision, card.dataset.card) : "";
    }
  }

  function showCommand(shown) {
    const decision = shown.find(({ loss }) => loss) ?? shown.at(-1);
    if (!decision) return;
    const trick = isCard(decision) ? ` --trick ${(decision.play >> 2) + 1}` : "";
    command.textContent = `${command.dataset.ask} --hand ${decision.hand}${trick}`;
  }

  function nextMistake(direction) {
    const beyond = mistakes.filter((one) => (placeOf(one) - placeOf(at)) * direction > 0);
    return beyond.at(direction > 0 ? 0 : -1);
  }

  function jump(direction) {
    const mistake = nextMistake(direction);
    if (mistake) Replay.goTo(mistake.hand, mistake.play ?? 0);
  }

  function show(position) {
    at = position;
    const shown = decisionsHere();
    const nothing = element("p", "muted", words.nothing);
    part("verdicts").replaceChildren(...(shown.length ? shown.map(verdict) : [nothing]));
    const place = mistakes.findIndex((one) => shown.includes(one)) + 1;
    const count = mistakes.length;
    part("place").textContent = place ? Replay.fill(words.place, { place, count }) : "";
    // Not `disabled`, which would take the focus away from someone who steps by keys.
    for (const button of root.querySelectorAll("[data-jump]")) {
      button.ariaDisabled = !nextMistake(Number(button.dataset.jump));
    }
    const keys = shown.map(({ hand, play }) => `${hand} ${play ?? "None"}`);
    for (const row of document.querySelectorAll(".mistakes li")) {
      row.classList.toggle("current", keys.includes(row.dataset.mistake));
    }
    markTable(shown);
    showCommand(shown);
  }

  for (const option of document.querySelector('.replay [data-part="hand"]').options) {
    const count = mistakes.filter(({ hand }) => hand === option.index).length;
    if (count) option.text += ` ✗${count}`;
  }
  for (const button of root.querySelectorAll("[data-jump]")) {
    button.addEventListener("click", () => jump(Number(button.dataset.jump)));
  }
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey || event.key.toLowerCase() !== "m") return;
    event.preventDefault();
    jump(event.shiftKey ? -1 : 1);
  });

  root.hidden = false;
  showCommand(decisions.slice(0, 1));
  Replay.watch(show);
  const costliest = document.querySelector(".mistakes li")?.dataset.mistake.split(" ");
  if (costliest && !location.hash) Replay.goTo(Number(costliest[0]), Number(costliest[1]) || 0);
})();
