// Draws playing cards. A plain script, since a page opened from a folder may load no module.
const Cards = (() => {
  const [LEFT, MIDDLE, RIGHT] = [36, 50, 64];
  const pairs = (...rows) => rows.flatMap((y) => [[LEFT, y], [RIGHT, y]]);
  const middle = (...rows) => rows.map((y) => [MIDDLE, y]);
  const PIPS = {
    2: middle(30, 110),
    3: middle(30, 70, 110),
    4: pairs(30, 110),
    5: [...pairs(30, 110), ...middle(70)],
    6: pairs(30, 70, 110),
    7: [...pairs(30, 70, 110), ...middle(50)],
    8: [...pairs(30, 70, 110), ...middle(50, 90)],
    9: [...pairs(28, 56, 84, 112), ...middle(70)],
    T: [...pairs(28, 56, 84, 112), ...middle(42, 98)],
  };
  const SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
  // Colours alternate, as a player would sort them.
  const SUIT_ORDER = "SHCD";
  const RANK_ORDER = "AKQJT98765432";

  const printed = (rank) => (rank === "T" ? "10" : rank);
  const bothWays = (art) => `${art}<g transform="rotate(180 50 70)">${art}</g>`;

  function pip(suit, x, y, size) {
    const turn = y > 70 ? `transform="rotate(180 ${x} ${y})"` : "";
    const box = `x="${x - size / 2}" y="${y - size / 2}" width="${size}" height="${size}"`;
    return `<use href="#suit-${suit}" ${box} ${turn}/>`;
  }

  function face(rank, suit) {
    if (rank === "A") return pip(suit, 50, 70, 44);
    if (rank in PIPS) return PIPS[rank].map(([x, y]) => pip(suit, x, y, 18)).join("");
    const frame = '<rect class="frame" x="26" y="15" width="48" height="110" rx="2"/>';
    return frame + bothWays(`<use href="#court-${rank}"/>`);
  }

  function draw(card) {
    const [rank, suit] = card;
    const squeeze = rank === "T" ? 'textLength="22" lengthAdjust="spacingAndGlyphs"' : "";
    const corner = `<text x="14" y="26" ${squeeze}>${printed(rank)}</text>${pip(suit, 14, 41, 19)}`;
    const element = document.createElement("span");
    element.className = `card suit-${suit}`;
    element.dataset.card = card;
    element.setAttribute("role", "img");
    element.setAttribute("aria-label", name(card));
    element.innerHTML = `<svg viewBox="0 0 100 140">${face(rank, suit)}${bothWays(corner)}</svg>`;
    return element;
  }

  const back = () => Object.assign(document.createElement("span"), { className: "card back" });
  const name = ([rank, suit]) => printed(rank) + SIGNS[suit];
  const place = ([rank, suit]) => SUIT_ORDER.indexOf(suit) * 13 + RANK_ORDER.indexOf(rank);
  const sorted = (cards) => [...cards].sort((a, b) => place(a) - place(b));

  return { draw, back, name, sorted };
})();
