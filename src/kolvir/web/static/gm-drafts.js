// Keeps one draft open. Only the GM's own tap puts another in its place.

import { say } from "./notices.js";

const HER_DOING = 5000;
let sent, before;

const folds = () => [...document.querySelectorAll("#rulings .draft > details")];
const stateOf = (fold) => fold.parentNode.className;
const isPressing = (fold) => fold.parentNode.matches(".pressing");

function showOnly(wanted) {
  for (const fold of folds()) {
    fold.open = fold === wanted;
    for (const button of fold.querySelectorAll(".answer [data-key]")) button.dataset.key = fold.open ? "a" : "";
  }
}

function foldToOpen({ open, state, known }) {
  const hers = performance.now() - sent?.at < HER_DOING && sent;
  const arrived = folds().filter((fold) => isPressing(fold) && !known.includes(fold));
  const made = hers && !hers.fold && arrived.findLast((fold) => "own" in fold.parentNode.dataset);
  const answered = open && hers && (hers.fold ? hers.fold === open : !open.isConnected);
  if (made || (answered && (!open.isConnected || stateOf(open) !== state))) {
    sent = null;
    return made || folds().find(isPressing);
  }
  return open ?? arrived[0];
}

document.addEventListener("submit", ({ target: form }) => {
  if (!form.closest("#tell")) sent = { fold: form.closest("#rulings .draft > details"), at: performance.now() };
});

document.addEventListener("drawing", () => {
  const open = folds().find((fold) => fold.open);
  const scrolled = open ? [open.parentNode, open.closest("#play")].map((node) => [node, node.scrollTop]) : [];
  before = { open, state: open && stateOf(open), known: folds(), scrolled };
});

document.addEventListener("drawn", () => {
  if (!before) return;
  const hadSent = performance.now() - sent?.at < HER_DOING;
  const fold = foldToOpen(before);
  showOnly(fold);
  // The redrawing may have folded it for a moment.
  if (fold === before.open) for (const [node, top] of before.scrolled) if (node.scrollTop < top) node.scrollTop = top;
  // Her form may be far below the draft that it has made.
  const isMade = hadSent && fold && "own" in fold.parentNode.dataset && !before.known.includes(fold);
  if (isMade) {
    fold.closest("section").scrollIntoView();
    // The notice that it is ready would cover its result.
    say("");
  }
  before = null;
});

// At once, since `toggle` comes only after a redrawing may have.
document.addEventListener("click", (event) => {
  const fold = event.target.closest("#rulings .draft > details > summary")?.parentNode;
  if (!fold) return;
  event.preventDefault();
  showOnly(!fold.open && fold);
  fold.firstElementChild.scrollIntoView({ block: "nearest" });
});

// Words that were kept from before have unfolded their draft.
showOnly(folds().findLast((fold) => fold.open));
