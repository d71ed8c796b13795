// Steps through a match. It knows no rules: the page says who took each trick, and for what.
const Replay = (() => {
  const root = document.querySelector("[data-replay]");
  const part = (name) => root.querySelector(`[data-part="${name}"]`);
  const words = part("words").dataset;
  const match = CardTable.readMatch(root.dataset.replay);
  const { seats, hands } = match;
  const { signed, seatOf } = CardTable;
  const table = new CardTable(part("table"));

  let at = { hand: 0, card: 0 };
  let autoplay = null;
  let addressing = null;
  let watcher = () => {};

  const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, key) => values[key]);
  const length = (hand) => hands[hand].plays.length;
  const clamp = (value, most) => Math.max(0, Math.min(most, Math.trunc(value) || 0));
  const address = () => `#hand=${at.hand + 1}&card=${at.card}`;
  const isLast = () => at.hand === hands.length - 1 && at.card === length(at.hand);

  function commentary(hand) {
    const play = at.card - 1;
    const lines = [];
    if (at.card === 0) {
      lines.push(fill(words.declares, { bot: seats[hand.declarer], contract: hand.title }));
    } else {
      const card = Cards.name(hand.plays[play]);
      lines.push(fill(words.plays, { bot: seats[seatOf(hand, play)], card }));
    }
    if (at.card && at.card % 4 === 0) {
      const trick = at.card >> 2;
      const worth = hand.points[trick - 1];
      const values = { bot: seats[hand.leaders[trick]], trick, points: signed(worth) };
      lines.push(fill(worth ? words.scores : words.takes, values));
    }
    if (at.card === hand.plays.length && hand.void) lines.push(hand.void);
    return lines.join(" ");
  }

  function draw() {
    const hand = hands[at.hand];
    table.show(CardTable.position(match, at.hand, at.card));
    const fault = hand.faults.find(({ play }) => (play ?? -1) === at.card - 1);
    part("fault").textContent = fault?.text ?? "";
    part("commentary").textContent = commentary(hand);
    part("hand").value = at.hand;
    Object.assign(part("card"), { max: hand.plays.length, value: at.card });
    part("link").href = address();
    part("address").value = part("link").href;
    part("copied").textContent = "";
    for (const row of document.querySelectorAll("[data-hand]")) {
      row.classList.toggle("current", Number(row.dataset.hand) === at.hand);
    }
    watcher(at);
  }

  function go(hand, card) {
    at = { hand: clamp(hand, hands.length - 1) };
    at.card = clamp(card, length(at.hand));
    draw();
    // Browsers limit how often the address may change, and a held key is faster than that.
    clearTimeout(addressing);
    addressing = setTimeout(() => history.replaceState(null, "", address()), 150);
  }

  // Past either end of a hand, a step goes on into the next one.
  function stepTo(card) {
    if (card < 0 && at.hand > 0) go(at.hand - 1, Infinity);
    else if (card > length(at.hand) && !isLast()) go(at.hand + 1, 0);
    else go(at.hand, card);
  }

  function setAutoplay(on) {
    clearTimeout(autoplay);
    autoplay = null;
    const playing = on && !isLast();
    part("autoplay").setAttribute("aria-pressed", playing);
    if (!playing) return;
    const linger = at.card === length(at.hand) ? 3 : at.card % 4 === 0 ? 2 : 1;
    autoplay = setTimeout(() => {
      stepTo(at.card + 1);
      setAutoplay(true);
    }, linger * Number(part("pace").value));
  }

  const STEPS = {
    "next-card": () => stepTo(at.card + 1),
    "previous-card": () => stepTo(at.card - 1),
    "next-trick": () => stepTo((at.card & ~3) + 4),
    "previous-trick": () => stepTo((at.card - 1) & ~3),
    "next-hand": () => go(at.hand + 1, at.hand === hands.length - 1 ? Infinity : 0),
    "previous-hand": () => go(at.card ? at.hand : at.hand - 1, 0),
  };

  function step(name) {
    setAutoplay(false);
    STEPS[name]();
  }

  function toggleAutoplay() {
    if (isLast()) go(0, 0);
    setAutoplay(autoplay === null);
  }

  function followAddress() {
    const wanted = new URLSearchParams(location.hash.slice(1));
    if (!wanted.has("hand")) return;
    setAutoplay(false);
    go(Number(wanted.get("hand")) - 1, Number(wanted.get("card")));
    part("table").scrollIntoView({ block: "nearest" });
  }

  async function share(event) {
    event.preventDefault();
    setAutoplay(false);
    part("sharing").hidden = false;
    part("address").select();
    // A site without TLS has no clipboard API.
    const copied = navigator.clipboard
      ? await navigator.clipboard.writeText(part("address").value).then(() => true, () => false)
      : document.execCommand("copy");
    part("copied").textContent = copied ? words.copied : words.notCopied;
  }

  // These keys mean the same wherever the focus is. A list and the slider keep ↑ and ↓.
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const unit = event.shiftKey ? "trick" : "card";
    const keys = { arrowright: `next-${unit}`, arrowleft: `previous-${unit}`, n: "next-hand", p: "previous-hand" };
    const name = keys[event.key.toLowerCase()];
    if (name) step(name);
    else if (event.key === " " && !event.target.matches("button, summary")) toggleAutoplay();
    else return;
    event.preventDefault();
  });
  for (const button of root.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => step(button.dataset.step));
  }
  part("autoplay").addEventListener("click", toggleAutoplay);
  part("link").addEventListener("click", share);
  part("hand").addEventListener("change", ({ target }) => go(Number(target.value), 0));
  part("card").addEventListener("input", ({ target }) => go(at.hand, Number(target.value)));
  addEventListener("hashchange", followAddress);

  root.hidden = false;
  draw();
  followAddress();

  // For a page that lays something over the replay.
  return {
    fill,
    goTo(hand, card) {
      setAutoplay(false);
      go(hand, card);
    },
    watch(onMove) {
      watcher = onMove;
      watcher(at);
    },
  };
})();
