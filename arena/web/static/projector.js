// The wall: it fits the names to their rows, and marks a cut or a champion when there is a new one.
(() => {
  const SMALLER = 0.95;
  const BREAK_WORDS_BELOW = 0.6;
  const SMALLEST = 0.1;
  const SURVIVORS_MS = 20_000;
  const CONFETTI = 90;
  const wall = document.querySelector("main");
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const overflows = (name) =>
    name.scrollWidth > name.clientWidth || name.offsetHeight > name.parentElement.clientHeight;

  // Every name is shown whole: one that is too long for its row wraps, in smaller type.
  function fit() {
    let names = all(".name, .cut-label");
    // All are sized and then all are measured, which takes one layout for each step.
    for (let size = 1; names.length && size > SMALLEST; size *= SMALLER) {
      for (const name of names) {
        name.style.fontSize = `${size}em`;
        name.style.overflowWrap = size < BREAK_WORDS_BELOW ? "anywhere" : "";
      }
      names = names.filter(overflows);
    }
  }

  const cuts = () => all("template[data-cut]", wall);
  let survivors = null;

  // With no such cut, it only clears the wall.
  function showSurvivors(index) {
    clearTimeout(survivors?.timer);
    survivors?.sheet.remove();
    const sheet = cuts()[index]?.content.firstElementChild.cloneNode(true);
    survivors = sheet && { sheet, index, timer: setTimeout(showSurvivors, SURVIVORS_MS) };
    if (!sheet) return;
    document.body.append(sheet);
    sheet.addEventListener("click", () => showSurvivors());
    fit();
    if (still.matches) return;
    const cards = all("li", sheet);
    cards.forEach((card, n) => {
      const delay = 500 + (n * 2500) / cards.length;
      card.animate({ rotate: ["y 90deg", "y 0deg"] }, { duration: 450, delay, fill: "backwards", easing: "ease-out" });
    });
  }

  function celebrate() {
    for (let n = 0; n < CONFETTI && !still.matches; n++) {
      const pip = Object.assign(document.createElement("span"), { className: `confetti suit-${n % 4}` });
      const [from, drift, turn] = [100 * Math.random(), 20 * Math.random() - 10, 900 * Math.random() - 450];
      const fall = { translate: [`${from}vw -10vh`, `${from + drift}vw 110vh`], rotate: ["0deg", `${turn}deg`] };
      const timing = { duration: 3500 + 3000 * Math.random(), delay: 600 + 3000 * Math.random(), fill: "backwards" };
      document.body.appendChild(pip).animate(fall, timing).onfinish = () => pip.remove();
    }
  }

  // What the wall had when it was opened, or while its night was hidden, is no news.
  let known = null;

  function update() {
    const now = { cuts: cuts().length, crowned: Boolean(wall.querySelector(".crown")) };
    const cutsButton = wall.querySelector("[data-key=c]");
    if (cutsButton) cutsButton.hidden = !now.cuts;
    if (known && now.crowned && !known.crowned) {
      wall.querySelector(".step-1").classList.add("latest");
      showSurvivors();
      celebrate();
    } else if (known && now.cuts !== known.cuts) showSurvivors(now.cuts - 1);
    known = now;
    fit();
  }

  update();
  addEventListener("resize", fit);
  addEventListener("arena-changed", update);

  // Escape and a click clear the survivors too, and one more press goes to the cut before.
  wall.addEventListener("click", ({ target }) => {
    if (target.closest("[data-key=c]")) showSurvivors((survivors?.index ?? cuts().length) - 1);
    if (!target.closest("[data-fullscreen]")) return;
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  });

  document.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey, repeat }) => {
    if (ctrlKey || metaKey || altKey || repeat) return;
    if (key === "Escape") showSurvivors();
    all("[data-key]").find((button) => button.dataset.key === key.toLowerCase())?.click();
  });
})();
