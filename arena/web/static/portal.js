// Comforts for the pages behind the sign-in. Every form works without them.
(() => {
  const REFRESH_MS = 2000;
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
  }

  async function refresh() {
    if (!document.querySelector("[data-going-on]")) return;
    const began = performance.now();
    if (!document.hidden) await catchUp().catch(() => showOffline(true));
    // A slow answer means a busy server, whose time belongs to the bots.
    const pause = Math.min(10 * (performance.now() - began), 5 * REFRESH_MS);
    setTimeout(refresh, Math.max(pause, REFRESH_MS));
  }
  setTimeout(refresh, REFRESH_MS);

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

  follow("scheduler", (name) => {
    for (const part of all("[data-for-scheduler]")) part.hidden = part.dataset.forScheduler !== name;
  });

  const plainLabels = new Map(all("[data-by-ruleset]").map((one) => [one, one.options[0].text]));
  follow("ruleset", (name) => {
    for (const [select, plain] of plainLabels) {
      select.options[0].text = JSON.parse(select.dataset.byRuleset)[name] ?? plain;
    }
  });
})();
