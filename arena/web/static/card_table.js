// Draws a position on the table of card_table.html. It knows no rules: it is told who took what.
//
// A position is { title, declarer, toPlay, seats, trick, winner, faulted }:
//   seats    four of { name, cards, taken, points, total }. A seat with `faceDown` shows so many
//            backs instead, and with null for `cards` the page fills its hand by itself
//   trick    the cards on the table, in the order played, each { seat, card }
//   toPlay   and `winner`, the seat that takes the trick, may be null
//   faulted  the cards that the referee played for a bot
class CardTable {
  #root;
  #drawn = new Map();
  #trick = [];
  #still = matchMedia("(prefers-reduced-motion: reduce)");

  constructor(root) {
    this.#root = root;
  }

  static signed = (n) =>
    (n > 0 ? "+" : n < 0 ? "−" : "") + Math.abs(n).toLocaleString(document.documentElement.lang);

  static seatOf = (hand, play) => (hand.leaders[play >> 2] + play) % 4;

  // Reads the JSON of MatchView.replay().
  static readMatch(json) {
    const split = (cards) => (cards ? cards.split(" ") : []);
    const match = JSON.parse(json);
    for (const hand of match.hands) {
      hand.deal = hand.deal.map((cards) => Cards.sorted(split(cards)));
      hand.plays = split(hand.plays);
    }
    return match;
  }

  // The position in a match's hand of this index, after `count` cards.
  static position({ seats, hands }, index, count) {
    const hand = hands[index];
    const played = hand.plays.slice(0, count);
    const over = count === hand.plays.length && !hand.unfinished;
    const sum = (numbers) => numbers.reduce((total, one) => total + one, 0);
    const seatAt = (name, seat) => {
      const taken = hand.points.slice(0, count >> 2).filter((_, n) => hand.leaders[n + 1] === seat);
      const counted = hands.slice(0, over ? index + 1 : index);
      return {
        name,
        cards: hand.deal[seat].filter((card) => !played.includes(card)),
        taken: taken.length,
        points: over ? hand.scores[seat] : sum(taken),
        total: sum(counted.map(({ scores }) => scores[seat])),
      };
    };
    const plays = played.map((card, play) => ({ seat: CardTable.seatOf(hand, play), card }));
    return {
      title: hand.title,
      declarer: hand.declarer,
      toPlay: over ? null : CardTable.seatOf(hand, count),
      seats: seats.map(seatAt),
      trick: plays.slice(Math.max(0, count - 1) & ~3),
      winner: count && count % 4 === 0 ? hand.leaders[count >> 2] : null,
      faulted: hand.faults.map(({ play }) => hand.plays[play]),
    };
  }

  // A card keeps its one element wherever it lies, so a page may mark it.
  card(card) {
    if (!this.#drawn.has(card)) this.#drawn.set(card, Cards.draw(card));
    return this.#drawn.get(card);
  }

  // A card that has just been played slides from its hand to the middle.
  show(position) {
    const { trick } = position;
    const last = trick.at(-1);
    const source = last && trick.length === (this.#trick.length % 4) + 1 && this.#inHand(last);
    const start = source && !this.#still.matches && source.getBoundingClientRect();
    this.#part(".contract").textContent = position.title;
    for (const seat of position.seats.keys()) this.#drawSeat(seat, position);
    this.#drawTrick(position);
    if (start) this.#slide(this.card(last.card), start);
  }

  // Sweeps the trick towards the seat that took it. The next `show` puts things in their places.
  async gather(seat) {
    if (this.#still.matches) return;
    const [x, y] = [[0, 1], [1, 0], [0, -1], [-1, 0]][seat];
    const frames = { translate: `${60 * x}% ${60 * y}%`, scale: 0.5, opacity: 0 };
    const sweep = this.#part(".trick").animate(frames, { duration: 260, easing: "ease-in" });
    // A tab that is out of sight finishes no animation.
    await new Promise((resolve) => setTimeout(resolve, 240));
    sweep.cancel();
  }

  #part(selector) {
    return this.#root.querySelector(selector);
  }

  #inHand({ seat, card }) {
    const hand = this.#part(`.seat-${seat} .hand`);
    return hand.contains(this.card(card)) ? this.card(card) : hand.querySelector(".back");
  }

  #marked(card, { faulted = [] }, winning = false) {
    const element = this.card(card);
    element.classList.toggle("faulted", faulted.includes(card));
    element.classList.toggle("winning", winning);
    return element;
  }

  #drawSeat(seat, position) {
    const box = this.#part(`.seat-${seat}`);
    const { name, cards, faceDown = 0, taken, points, total } = position.seats[seat];
    box.setAttribute("aria-label", name);
    box.querySelector(".plate strong").textContent = name;
    if (cards) {
      const faces = cards.map((card) => this.#marked(card, position));
      box.querySelector(".hand").replaceChildren(...faces, ...Array.from({ length: faceDown }, Cards.back));
    }
    box.querySelector(".taken").textContent = taken;
    box.querySelector(".points").textContent = CardTable.signed(points);
    box.querySelector(".total").textContent = CardTable.signed(total);
    box.classList.toggle("declarer", seat === position.declarer);
    box.classList.toggle("to-play", seat === position.toPlay);
  }

  #drawTrick(position) {
    this.#trick = position.trick;
    for (const slot of this.#part(".trick").children) slot.replaceChildren();
    position.trick.forEach(({ seat, card }, order) => {
      const slot = this.#part(`.played-${seat}`);
      slot.append(this.#marked(card, position, seat === position.winner));
      slot.style.zIndex = order + 1;
    });
  }

  #slide(element, start) {
    const end = element.getBoundingClientRect();
    const translate = [`${start.x - end.x}px ${start.y - end.y}px`, "0 0"];
    element.animate({ translate }, { duration: 200, easing: "ease-out" });
  }
}
