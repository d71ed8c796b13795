// The organizer's keys on the wall. The server keeps the state, and takes a step only from the one
// that the wall shows.
(() => {
  // A second press within this time is a slip of the finger.
  const REST_MS = 700;
  const STEPS = { " ": "next", ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };
  const form = document.querySelector(".reveal-keys");
  if (!form) return;
  const failed = form.querySelector("[role=alert]");
  const header = () => document.querySelector(".board > header");
  const showKeys = () => (form.hidden = !("revealed" in header().dataset));
  let busy = false;

  async function step(where) {
    if (busy || (where === "next" && document.querySelector(".step-1 .name"))) return;
    busy = true;
    const body = new URLSearchParams({ csrf: form.csrf.value, do: where, seen: header().dataset.revealed });
    const answer = await fetch(form.action, { method: "POST", body, redirect: "manual" }).catch(() => null);
    failed.hidden = answer?.type === "opaqueredirect";
    dispatchEvent(new Event("arena-look"));
    setTimeout(() => (busy = false), REST_MS);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    step(event.submitter.value);
  });
  document.addEventListener("keydown", (event) => {
    if (form.hidden || !STEPS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    // Space must not press the button that was last clicked, such as Full screen.
    event.preventDefault();
    document.activeElement.blur();
    if (!event.repeat) step(STEPS[event.key]);
  });
  addEventListener("arena-changed", showKeys);
  showKeys();
})();
