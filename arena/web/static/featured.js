// Plays hands of a finished match on the wall, card by card, beside the ranking.
(() => {
  const CARD_MS = 650;
  const TRICK_MS = 1500;
  const HAND_MS = 3000;
  const RETRY_MS = 5000;
  const panel = document.querySelector(".featured");
  if (!panel) return;
  const table = new CardTable(panel.querySelector(".card-table"));
  const caption = panel.querySelector("[data-caption]");
  const button = document.querySelector("[data-key=t]");
  const offer = () => document.querySelector(".board > header").dataset;
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  // Until someone chooses, the server says whether there is room for it.
  let chosen = null;
  let drawn = false;
  let playing = false;
  let handsShown = 0;
  const wanted = () => Boolean(offer().featured) && (chosen ?? "tableFirst" in offer());

  function layOut() {
    drawn &&= wanted();
    button.hidden = !offer().featured;
    if (panel.hidden !== drawn) return;
    panel.hidden = !drawn;
    dispatchEvent(new Event("resize"));
  }

  // One hand, and then it asks again, since a later set may have ended.
  async function playHand() {
    const response = await fetch(offer().featured);
    if (!response.ok) throw new Error(response.statusText);
    const match = CardTable.readMatch(await response.text());
    const counted = [...match.hands.keys()].filter((index) => !match.hands[index].void);
    const turn = handsShown++ % counted.length;
    const cards = match.hands[counted[turn]].plays.length;
    caption.textContent = caption.dataset.caption.replace("{match}", match.number).replace("{hand}", turn + 1);
    for (let count = 0; count <= cards && wanted(); count++) {
      table.show(CardTable.position(match, counted[turn], count));
      drawn = true;
      layOut();
      await pause(count === 0 || count === cards ? HAND_MS : count % 4 ? CARD_MS : TRICK_MS);
    }
  }

  async function update() {
    layOut();
    if (playing) return;
    playing = true;
    while (wanted()) await playHand().catch(() => pause(RETRY_MS));
    playing = false;
  }

  button.addEventListener("click", () => {
    chosen = !wanted();
    update();
  });
  addEventListener("arena-changed", update);
  update();
})();
