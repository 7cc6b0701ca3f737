// Typed words whose box has gone. They stay in a card, on each of the seat's pages, until discarded.

import * as storage from "./storage.js";
import { controlsIn, editsOf, keyOf } from "./edits.js";
import { button, element } from "./notices.js";

const RESCUED = "rescued ";
const cards = new Map();
const tray = element("aside", { className: "card rescued" });
tray.setAttribute("aria-label", "Words that were not sent");

export function rescue(words) {
  storage.write(RESCUED + words, { at: Date.now() });
  show(words);
}

function show(words) {
  if (cards.has(words)) return;
  const box = element("textarea", { value: words, readOnly: true });
  const copy = button("Copy");
  copy.dataset.copy = "";
  const label = element("label", {}, "The game moved on while you were typing this:", box);
  cards.set(words, element("div", {}, label, copy, " ", button("Discard", () => discard(words))));
  tray.append(cards.get(words));
  document.body.append(tray);
}

function discard(words) {
  storage.remove(RESCUED + words);
  cards.get(words)?.remove();
  cards.delete(words);
  if (!cards.size) tray.remove();
}

// The box has come back with the words in it, or they have been pasted into another.
function discardReturned() {
  if (!cards.size) return;
  for (const control of controlsIn(document)) {
    const words = editsOf(control.form).get(keyOf(control));
    if (cards.has(words)) discard(words);
  }
}

document.addEventListener("drawn", discardReturned);
document.addEventListener("edited", discardReturned);
for (const [name] of storage.records()) if (name.startsWith(RESCUED)) show(name.slice(RESCUED.length));
