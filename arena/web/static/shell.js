// Loaded before the page is drawn, so that a chosen theme never flashes.
(() => {
  const root = document.documentElement;
  const KEY = "arena-theme";

  // A browser may refuse storage, and the switch must still work for this page.
  const remembering = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };

  const saved = remembering((storage) => storage.getItem(KEY));
  if (saved) root.dataset.theme = saved;

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-theme-switch]")) {
      const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
      root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
      remembering((storage) => storage.setItem(KEY, root.dataset.theme));
    }
    const link = target.closest("a[data-keep-place]");
    if (link) link.hash = location.hash;
  });
})();
