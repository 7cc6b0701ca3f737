// Tells the second half of a double tap from a tap that is meant.

import { element } from "./notices.js";

const SECOND_TAP = 400;
const TIME_TO_SEE = 500;
const SLOW_ANSWER = 10_000;
let last, finger, clicksInARow;

// What a button does, and to whom. `seen` and counts only say what its sender saw, and are left out.
function meaningOf(button) {
  const hidden = [...(button.form?.querySelectorAll("[type=hidden]:not([name^=_], [name=seen]), [name=_actor]") ?? [])];
  return [
    button.getAttribute("formaction") ?? button.form?.getAttribute("action"),
    button.textContent,
    button.value,
    button.dataset.removeRow,
    button.closest("[id]:not(form)")?.id,
    hidden.map(({ value }) => value).filter((value) => Number.isNaN(Number(value))),
  ].join("\n");
}

export function isSecondTap(form, button) {
  const tap = button ? meaningOf(button) : form;
  const again = clicksInARow > 1 || (last?.tap === tap && !last.edited);
  clicksInARow = 0;
  if (again && performance.now() - last?.at < SECOND_TAP) return true;
  last = { tap, at: performance.now() };
  return false;
}

// After a refusal, the next tap is a new try however soon it comes.
export const forgetTap = () => (last = null);

// A touch has no click count. So when a tapped button gives way to something else, the spot
// under the finger takes no tap until there has been time to see what is there.
export function shieldFinger() {
  if (!finger || performance.now() - finger.at > SLOW_ANSWER) return;
  const under = document.elementFromPoint(finger.x, finger.y)?.closest("button");
  if (under && meaningOf(under) === finger.meaning) return;
  const shield = element("div", { className: "shield" });
  Object.assign(shield.style, { left: `${finger.x}px`, top: `${finger.y}px` });
  document.body.append(shield);
  setTimeout(() => shield.remove(), TIME_TO_SEE);
  finger = null;
}

function noteTap({ target, detail, clientX: x, clientY: y }) {
  clicksInARow = detail;
  const button = target.closest("#live form button");
  // The keyboard clicks with a count of none, and at no place.
  finger = button && detail ? { x, y, meaning: meaningOf(button), at: performance.now() } : null;
}

document.addEventListener("click", noteTap, { capture: true });
document.addEventListener("drawn", shieldFinger);
document.addEventListener("input", () => last && (last.edited = true));
