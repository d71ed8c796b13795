// Keeps a public page up to date. It asks for the site's pulse every few seconds, and fetches
// itself again only when that has changed. A ranking gets its table in the same answer.
(() => {
  const EVERY_MS = 3000;
  // The wall of a reveal, which the organizer may be steering from another screen.
  const EAGER_MS = 700;
  const GIVE_UP_MS = 15000;
  const main = document.querySelector("main");
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  const all = (selector, root = main) => [...root.querySelectorAll(selector)];
  const pulseOf = (page) => page.querySelector("script[data-events]")?.dataset;
  const fileOf = (tag) => tag.getAttribute("href") ?? tag.getAttribute("src");
  const frameOf = (page) => [page.documentElement.lang, ...all("link, script[src^='/']", page.head).map(fileOf)].join();
  const ask = (address, headers) => fetch(address, { headers, signal: AbortSignal.timeout(GIVE_UP_MS) });

  // The front page sends its reader on to the latest ranking, and does so again for a later one.
  const sentOn = performance.getEntriesByType("navigation")[0]?.redirectCount;
  const front = sentOn && main.querySelector("[data-front]");
  const address = (front ? "/" : location.pathname) + location.search;

  // What the server sent for each part, since the reader and the replay change the part itself.
  const served = new WeakMap([...main.children].map((part) => [part, part.outerHTML]));
  let seen = pulseOf(document);
  let restsUntil = 0;

  const offline = Object.assign(document.createElement("p"), {
    className: "notice warn offline",
    role: "status",
    hidden: true,
    textContent: seen.offlineText,
  });
  document.body.append(offline);

  function offset(row) {
    const [inner, outer] = [row.getBoundingClientRect(), main.getBoundingClientRect()];
    return { x: inner.x - outer.x, y: inner.y - outer.y };
  }

  // The reader keeps their place, and each bot slides to its new one.
  function gently(change) {
    const places = new Map(all("[data-bot]").map((row) => [row.dataset.bot, offset(row)]));
    const scrolled = all(".scroll").map((box) => [box.scrollLeft, box.scrollTop]);
    const focused = document.activeElement;
    change();
    dispatchEvent(new Event("arena-changed"));
    all(".scroll").forEach((box, n) => box.scrollTo(...(scrolled[n] ?? [0, 0])));
    if (!focused.isConnected) all("a").find((a) => a.href === focused.href)?.focus({ preventScroll: true });
    if (still.matches) return;
    const moves = all("[data-bot]").map((row) => [row, places.get(row.dataset.bot), offset(row)]);
    for (const [row, from, to] of moves.filter(([, from]) => from)) {
      const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
      row.animate({ translate }, { duration: 700, easing: "ease-in-out" });
    }
  }

  // A part that the server sends as before is not touched, so a replay plays on.
  function takeParts(fresh) {
    let next = main.firstElementChild;
    const wanted = [...fresh.children];
    const dropStale = () => {
      while (next && !wanted.some((part) => part.outerHTML === served.get(next))) {
        const stale = next;
        next = next.nextElementSibling;
        stale.remove();
      }
    };
    for (dropStale(); wanted.length; dropStale()) {
      const part = wanted.shift();
      if (served.get(next) === part.outerHTML) next = next.nextElementSibling;
      else served.set(main.insertBefore(part, next), part.outerHTML);
    }
  }

  async function fetchAgain() {
    const began = performance.now();
    const response = await ask(address);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.status >= 500 || !pulseOf(page)) throw new Error(response.statusText);
    // A slow answer means a busy server, whose time belongs to the bots.
    restsUntil = began + Math.min(Math.max(500 * (performance.now() - began), 15000), 60000);
    history.replaceState(null, "", response.url + location.hash);
    // Where it can, the page changes in place, so that a projector stays in full screen.
    if (frameOf(page) !== frameOf(document)) return location.reload();
    gently(() => takeParts(page.querySelector("main")));
    document.title = page.title;
    seen = pulseOf(page);
  }

  async function catchUp() {
    const table = main.querySelector("[data-live]");
    const response = await ask(table?.dataset.live ?? "/live", table ? { "If-None-Match": table.dataset.shown } : {});
    const [events, progress] = ["Arena-Events", "Arena-Progress"].map((name) => response.headers.get(name));
    if (events !== seen.events || !offline.hidden) return fetchAgain();
    if (table && response.status === 200) {
      const html = await response.text();
      gently(() => (table.innerHTML = html));
      table.dataset.shown = response.headers.get("ETag");
      served.set(table, "");
    } else if (!table && seen.progress && progress !== seen.progress && performance.now() >= restsUntil) {
      await fetchAgain();
    }
  }

  // One at a time, or an older answer could follow a newer one.
  let looking = Promise.resolve();
  const look = () => (looking = looking.then(async () => (offline.hidden = await catchUp().then(() => true, () => false))));
  addEventListener("arena-look", look);

  async function poll() {
    if (!document.hidden) await look();
    setTimeout(poll, main.querySelector("[data-eager]") ? EAGER_MS : EVERY_MS);
  }

  // A room opens the page at one moment, and should not ask in step from then on.
  setTimeout(poll, EVERY_MS * Math.random());
})();
