// Comforts for the pages behind the sign-in. Every form works without them.
(() => {
  const REFRESH_MS = 2000;
  const WATCH_MS = 30_000;
  const DAY_SECONDS = 24 * 3600;
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const pageOf = async (response) =>
    new DOMParser().parseFromString(await response.text(), "text/html");
  const showOffline = (offline) => (document.querySelector("[data-offline]").hidden = !offline);

  // What the server last sent for each part, since the reader changes the part itself.
  const served = new Map(all("[data-fresh]").map((part) => [part.id, part.outerHTML]));

  function replacePart(part, fresh) {
    if (!fresh || served.get(part.id) === fresh.outerHTML) return;
    served.set(part.id, fresh.outerHTML);
    const open = all("details[id][open]", part).map((details) => details.id);
    const focused = part.contains(document.activeElement) && document.activeElement.outerHTML;
    part.replaceWith(fresh);
    for (const id of open) document.getElementById(id)?.toggleAttribute("open", true);
    all("a, button, summary", fresh)
      .find((control) => control.outerHTML === focused)
      ?.focus({ preventScroll: true });
  }

  async function catchUp() {
    const response = await fetch(location.href);
    const page = await pageOf(response);
    // A form on its way may have ended this session, and its answer holds the only new link.
    if (document.querySelector("form[aria-busy]")) return;
    if (response.status === 401) return location.assign("/signin");
    for (const part of all("[data-fresh]")) replacePart(part, page.getElementById(part.id));
    showOffline(!response.ok);
    countDown();
  }

  let lastLook = Date.now();

  function isStale() {
    if (document.querySelector("[data-going-on]")) return true;
    if (all("[data-left]").some((badge) => secondsLeft(badge) <= 0)) return true;
    return document.querySelector("[data-watch]") && Date.now() - lastLook > WATCH_MS;
  }

  async function refresh() {
    const began = performance.now();
    if (!document.hidden && isStale()) {
      lastLook = Date.now();
      await catchUp().catch(() => showOffline(true));
    }
    // A slow answer means a busy server, whose time belongs to the bots.
    const pause = Math.min(10 * (performance.now() - began), 5 * REFRESH_MS);
    setTimeout(refresh, Math.max(pause, REFRESH_MS));
  }
  setTimeout(refresh, REFRESH_MS);

  // The server says how long is left, since the reader's own clock may be set wrong.
  const ends = new WeakMap();

  function secondsLeft(badge) {
    if (!ends.has(badge)) ends.set(badge, Date.now() + 1000 * badge.dataset.left);
    return Math.max(0, (ends.get(badge) - Date.now()) / 1000);
  }

  function countDown() {
    for (const badge of all("[data-left]")) {
      const left = Math.floor(secondsLeft(badge));
      badge.hidden = left >= DAY_SECONDS;
      const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
      const clock = `${Math.floor(left / 3600)}:${two(left / 60)}:${two(left)}`;
      badge.textContent = badge.dataset.text.replace("{}", clock);
    }
  }
  countDown();
  setInterval(countDown, 250);

  // A new page would forget the chosen files, which are needed again after their preview.
  async function submitInPlace(form, submitter) {
    try {
      const body = new FormData(form, submitter);
      const page = await pageOf(await fetch(form.action, { method: "POST", body }));
      const refusal = page.querySelector(".refusal, .empty");
      const answer = refusal ? [refusal] : page.getElementById("answer").childNodes;
      document.getElementById("answer").replaceChildren(...answer);
      showOffline(false);
    } catch {
      showOffline(true);
    }
    form.removeAttribute("aria-busy");
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    const question = submitter?.dataset.confirm;
    // A double click must not upload twice, or replace links that were never seen.
    if (form.hasAttribute("aria-busy") || (question && !confirm(question))) {
      return event.preventDefault();
    }
    if (!form.matches(".download")) form.setAttribute("aria-busy", "true");
    if (form.matches(".in-place")) {
      event.preventDefault();
      submitInPlace(form, submitter);
    }
  });
  const release = () => all("form[aria-busy]").forEach((form) => form.removeAttribute("aria-busy"));
  addEventListener("pageshow", release);
  window.navigation?.addEventListener("navigateerror", release);

  document.addEventListener("click", async ({ target }) => {
    const button = target.closest("[data-copy]");
    if (!button) return;
    const input = button.previousElementSibling;
    input.select();
    // A site without TLS has no clipboard API.
    if (navigator.clipboard) await navigator.clipboard.writeText(input.value);
    else document.execCommand("copy");
    button.textContent = button.dataset.copy;
  });

  for (const input of all("[data-limit]")) {
    input.addEventListener("change", () => {
      const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
      input.setCustomValidity(size > Number(input.dataset.limit) ? input.dataset.tooLarge : "");
      if (input.validity.customError) input.reportValidity();
    });
  }

  function follow(id, show) {
    const select = document.getElementById(id);
    if (!select) return;
    const update = () => show(select.value || select.dataset.usual);
    select.addEventListener("change", update);
    update();
  }

  for (const part of all("[data-follows]")) {
    const { follows, shownFor, hiddenFor } = part.dataset;
    follow(follows, (name) => (part.hidden = shownFor ? name !== shownFor : name === hiddenFor));
  }

  const plainLabels = new Map(all("[data-by-ruleset]").map((one) => [one, one.options[0].text]));
  follow("ruleset", (name) => {
    for (const [select, plain] of plainLabels) {
      select.options[0].text = JSON.parse(select.dataset.byRuleset)[name] ?? plain;
    }
  });
})();
