// The choice of light or dark. A classic script in the head, so that it acts before the first paint.
// Canvases redraw on the document's "themechange" event.
(() => {
  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const announce = () => document.dispatchEvent(new Event("themechange"));

  /** A browser that blocks storage throws on any use of it; the choice then lasts for one page.
   * @param {(storage: Storage) => void} use */
  function withStorage(use) {
    try {
      use(localStorage);
    } catch {
      return;
    }
  }

  function toggle() {
    const system = systemIsDark.matches ? "dark" : "light";
    const theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    root.dataset.theme = theme === system ? "" : theme;
    withStorage((storage) => storage.setItem("theme", root.dataset.theme ?? ""));
    announce();
  }

  withStorage((storage) => (root.dataset.theme = storage.getItem("theme") ?? ""));
  systemIsDark.addEventListener("change", announce);
  document.addEventListener("DOMContentLoaded", () => {
    const button = document.querySelector("button.theme");
    button?.removeAttribute("hidden");
    button?.addEventListener("click", toggle);
  });
})();
