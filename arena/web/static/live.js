// Keeps a ranking up to date. Every viewer gets the same cached piece of the page.
(() => {
  const EVERY_MS = 3000;
  const GIVE_UP_MS = 15000;
  const region = document.querySelector("[data-live]");
  const offline = document.querySelector("[data-offline]");
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  const all = (selector) => [...region.querySelectorAll(selector)];
  let shown = region.dataset.shown;

  function swap(html) {
    const places = new Map(all("[data-bot]").map((row) => [row.dataset.bot, offset(row)]));
    const scrolled = all(".scroll").map((box) => box.scrollLeft);
    const focused = region.contains(document.activeElement) && document.activeElement.href;
    region.innerHTML = html;
    all(".scroll").forEach((box, n) => (box.scrollLeft = scrolled[n] ?? 0));
    all("a").find((link) => link.href === focused)?.focus({ preventScroll: true });
    if (still.matches) return;
    for (const row of all("[data-bot]")) {
      const [from, to] = [places.get(row.dataset.bot), offset(row)];
      if (!from) continue;
      const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
      row.animate({ translate }, { duration: 700, easing: "ease-in-out" });
    }
  }

  function offset(row) {
    const [inner, outer] = [row.getBoundingClientRect(), region.getBoundingClientRect()];
    return { x: inner.x - outer.x, y: inner.y - outer.y };
  }

  async function refresh() {
    const response = await fetch(region.dataset.live, {
      headers: { "If-None-Match": shown },
      signal: AbortSignal.timeout(GIVE_UP_MS),
    });
    if (response.status === 304) return;
    if (!response.ok) throw new Error(response.statusText);
    swap(await response.text());
    shown = response.headers.get("ETag");
  }

  // It goes on after the last set, since the organizer may still hide or reveal the table.
  async function poll() {
    if (!document.hidden) offline.hidden = await refresh().then(() => true, () => false);
    setTimeout(poll, EVERY_MS);
  }

  // A room opens the page at one moment, and should not ask in step from then on.
  setTimeout(poll, EVERY_MS * Math.random());

  document.querySelector("[data-fullscreen]")?.addEventListener("click", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  });
})();
