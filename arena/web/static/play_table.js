// The replay's table, with the other hands face down and the player's own cards as buttons.
class OwnTable {
  static #MOST_IN_A_ROW = 8;

  #table = new CardTable(Play.part("table"));
  #hand = Play.root.querySelector(".seat-0 .hand");
  #buttons = new Map();
  #dealt = "";

  constructor(onCard) {
    Object.assign(this.#hand, { role: "toolbar", ariaLabel: Play.say("yourCards") });
    this.#hand.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (button) onCard(button.value);
    });
    this.#hand.addEventListener("focusin", ({ target }) => this.#makeTabStop(target));
  }

  // The position in the hand that `state` holds, after `count` cards.
  static position({ hand, sheet, phase }, count) {
    const title = Play.choices.get(hand.choice)?.title ?? "";
    const own = {
      ...hand,
      title,
      deal: [Cards.sorted(hand.dealt), [], [], []],
      scores: sheet[hand.index]?.scores,
      unfinished: phase === "playing" || phase === "choosing",
      faults: [],
    };
    const match = { seats: Play.names, hands: [...sheet.slice(0, hand.index), own] };
    const position = CardTable.position(match, hand.index, count);
    const players = hand.plays.slice(0, count).map((_, play) => CardTable.seatOf(hand, play));
    position.seats.forEach((place, seat) => {
      if (seat) place.faceDown = hand.dealt.length - players.filter((one) => one === seat).length;
    });
    return position;
  }

  // `cleared` leaves out a trick that has been taken. `adding` is a card on its way to the server.
  show(state, count, { cleared = false, adding = null } = {}) {
    const position = OwnTable.position(state, count);
    if (position.trick.length === 4 && (cleared || adding)) Object.assign(position, { trick: [], winner: null });
    if (adding) position.trick.push({ seat: 0, card: adding });
    const held = position.seats[0].cards.filter((card) => card !== adding);
    position.seats[0].cards = null;
    this.#deal(state.hand.dealt);
    this.#table.show(position);
    for (const { card } of position.trick) this.#table.card(card).ariaLabel = Play.spoken(card);
    this.#hold(held);
    this.mark();
  }

  gather(seat) {
    return this.#table.gather(seat);
  }

  // With no `legal`, it is not the player's turn. `advice` has values, and the best and played cards.
  mark({ legal = null, refusals = {}, advice = null } = {}) {
    this.#hand.classList.toggle("asking", Boolean(legal));
    for (const [card, button] of this.#buttons) {
      const value = advice?.values[card];
      const worth = value === undefined ? "" : Play.signed(value);
      button.ariaDisabled = String(!legal?.includes(card));
      button.ariaLabel = [Play.spoken(card), worth && Play.say("worth", { points: worth })].filter(Boolean).join(", ");
      button.title = refusals[card] ?? "";
      button.dataset.worth = worth;
      button.classList.toggle("best", card === advice?.best);
      button.classList.toggle("played", card === advice?.played);
    }
  }

  refuse(card) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.#buttons.get(card).animate({ rotate: ["0deg", "-5deg", "5deg", "0deg"] }, 250);
  }

  // Makes it the card that Tab comes to, or the first of them as the hand is sorted.
  point(cards, focus) {
    const button = this.#buttons.get(Cards.sorted(cards)[0]);
    this.#makeTabStop(button);
    if (focus) button.focus({ preventScroll: true });
  }

  step(by) {
    const held = [...this.#buttons.values()].filter((button) => !button.hidden);
    const at = held.indexOf(document.activeElement);
    const next = at < 0 ? held.find((button) => !button.tabIndex) : held.at((at + by) % held.length);
    (next ?? held[0])?.focus({ preventScroll: true });
  }

  #makeTabStop(chosen) {
    for (const button of this.#buttons.values()) button.tabIndex = button === chosen ? 0 : -1;
  }

  #deal(dealt) {
    if (this.#dealt === dealt.join()) return;
    this.#dealt = dealt.join();
    const button = (card) => Play.make("button", { type: "button", value: card, tabIndex: -1 });
    this.#buttons = new Map(Cards.sorted(dealt).map((card) => [card, button(card)]));
    const rows = OwnTable.#rows(Cards.sorted(dealt));
    this.#hand.replaceChildren(
      ...rows.map((row) => Play.make("div", { className: "row" }, ...row.map((card) => this.#buttons.get(card)))),
    );
  }

  #hold(held) {
    for (const [card, button] of this.#buttons) {
      const gone = !held.includes(card);
      // Focus that is lost would send a screen reader back to the top of the page.
      if (gone && button === document.activeElement) Object.assign(this.#hand, { tabIndex: -1 }).focus();
      button.hidden = gone;
      if (gone || button.firstChild) continue;
      const face = this.#table.card(card);
      face.classList.remove("winning");
      button.append(face);
    }
  }

  // An upright phone shows two rows, so that a card is as wide as a finger. Suits stay whole if they can.
  static #rows(cards) {
    const most = OwnTable.#MOST_IN_A_ROW;
    if (cards.length <= most) return [cards];
    const middle = Math.ceil(cards.length / 2);
    const fits = (at) => Math.max(at, cards.length - at) <= most && cards[at][1] !== cards[at - 1][1];
    const cut = [middle, middle - 1, middle + 1, middle - 2].find(fits) ?? middle;
    return [cards.slice(0, cut), cards.slice(cut)];
  }
}
