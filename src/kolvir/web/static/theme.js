// Runs before the page is drawn, so that a dim room never gets a white flash.
{
  const root = document.documentElement;
  // A browser may refuse its storage, and the choice then lasts for this page.
  const withStorage = (work) => {
    try {
      return work(localStorage);
    } catch {
      return null;
    }
  };
  const dim = matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = withStorage((storage) => storage.getItem("theme")) ?? (dim ? "dark" : "light");
  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-switch]")) return;
    root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
    withStorage((storage) => storage.setItem("theme", root.dataset.theme));
  });
}
