// Keeps a draft's switches in step with the GM's words. The table does the same without it.

import { noteEdit } from "./morph.js";

// The boxes that she has set herself.
const chosen = new WeakSet();

function set(box, checked) {
  box.checked = checked;
  noteEdit(box);
}

function follow(textarea, boxes) {
  const [words, original] = [textarea.value.trim(), textarea.dataset.original];
  const emptied = !words && Boolean(original || textarea.defaultValue);
  for (const box of boxes) {
    if (emptied) chosen.delete(box);
    else if (chosen.has(box) || "chosen" in box.dataset) continue;
    const struckOut = words !== original && (!words || "worded" in box.dataset);
    set(box, !struckOut && !("staysOff" in box.dataset));
  }
}

document.addEventListener("input", ({ target }) => {
  if (!target.closest(".draft")) return;
  // Her edit belongs to the draft as it reads at this moment.
  noteEdit(target.form.querySelector("[name=basis]"));
  const audience = target.closest(".audience");
  const switched = audience?.querySelector("[name=switched]");
  if (!switched) return;
  if (target.name === "show") chosen.add(target);
  else follow(target, audience.querySelectorAll("[name=show]"));
  // Tells the table that these boxes are just as she wants them.
  set(switched, true);
});
