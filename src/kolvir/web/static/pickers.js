// Gives each long list of choices a box to type into. The list itself is sent, as it is without the script.

import { noteEdit } from "./edits.js";
import { button, element } from "./notices.js";

const LONG = 12;
export const OFFERED = 6;
const boxes = new Map();

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/œ/g, "oe").replace(/æ/g, "ae").trim();
const choicesOf = (picker) =>
  picker.options ? [...picker.options].filter((one) => one.value && !one.disabled) : [...picker.querySelectorAll(":scope > label")];
// Numbers are quicker to find by eye, and so are moves that explain themselves.
const isName = (choice) => /^\s*\p{L}/u.test(choice.textContent) && !choice.querySelector("small");

// The very name that was typed comes first, and then those that begin with it.
export function matching(picker, typed) {
  const place = (choice) => plain(choice.textContent).indexOf(plain(typed));
  const rank = (choice) => (plain(choice.textContent) === plain(typed) ? -1 : Math.sign(place(choice)));
  return choicesOf(picker).filter((one) => place(one) >= 0).sort((a, b) => rank(a) - rank(b));
}

function choose(picker, choice) {
  const field = boxes.get(picker).firstChild;
  field.value = "";
  if (picker.options) {
    picker.value = choice.value;
    picker.focus();
    for (const name of ["input", "change"]) picker.dispatchEvent(new Event(name, { bubbles: true }));
  } else if (!choice.control.checked) choice.control.click();
  narrow(picker);
}

function narrow(picker) {
  const [field, offers] = boxes.get(picker).children;
  const typed = field.value.trim();
  const found = matching(picker, typed);
  // Safari cannot hide an option, so a select's matches are offered as buttons.
  const offered = picker.options && typed ? found.slice(0, OFFERED) : [];
  const shown = offered.map((one) => button(one.textContent, () => choose(picker, one)));
  if (!found.length) shown.push(element("small", {}, "Nothing matches."));
  // A crowd scrolls, so a tick may be far out of sight.
  const ticked = picker.matches(".crowd") ? [...picker.querySelectorAll(":checked + span")].map((one) => one.textContent) : [];
  const more = ticked.length > OFFERED ? ` and ${ticked.length - OFFERED} more` : "";
  if (ticked.length) shown.push(element("small", { className: "ticked" }, `Ticked: ${ticked.slice(0, OFFERED).join(", ")}${more}`));
  // Left alone if they are the same, so that a live update takes no button from under a finger.
  const key = JSON.stringify([found.length > 0, ticked, offered.map((one) => [one.value, one.textContent])]);
  if (offers.dataset.key !== key) offers.replaceChildren(...shown);
  offers.dataset.key = key;
  // What is ticked will be sent, so it stays in sight.
  const matches = new Set(found);
  if (!picker.options) for (const chip of choicesOf(picker)) chip.hidden = !matches.has(chip) && !chip.control.checked;
}

function boxFor(picker) {
  const field = element("input", { type: "search", placeholder: "Type to find…", autocomplete: "off" });
  field.setAttribute("aria-label", "Narrow these choices");
  // It belongs to no form, so typing in it is not an edit and Enter sends nothing.
  field.setAttribute("form", "");
  field.oninput = () => narrow(picker);
  field.onkeydown = ({ key, isComposing }) => {
    const [best] = key === "Enter" && !isComposing && field.value.trim() ? matching(picker, field.value) : [];
    if (best) choose(picker, best);
  };
  const box = element("div", { className: "picker-box" }, field, element("div", { className: "row" }));
  box.dataset.note = "picker";
  return box;
}

function place(picker, box) {
  const before = picker.options ? (picker.closest("label") ?? picker) : picker.querySelector(":scope > legend");
  if (before && before.nextElementSibling !== box) before.after(box);
  else if (!before && box.parentNode !== picker) picker.prepend(box);
}

function equip() {
  const long = [...document.querySelectorAll("select, fieldset.chips")].filter((one) => choicesOf(one).filter(isName).length > LONG);
  for (const [picker, box] of boxes) {
    if (long.includes(picker)) continue;
    box.remove();
    boxes.delete(picker);
  }
  for (const picker of long) {
    if (!boxes.has(picker)) boxes.set(picker, boxFor(picker));
    place(picker, boxes.get(picker));
    narrow(picker);
  }
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-untick]")) return;
  const ticks = [...target.closest("fieldset").querySelectorAll(":checked")];
  for (const tick of ticks) {
    tick.checked = false;
    noteEdit(tick);
  }
  for (const name of ["input", "change"]) ticks[0]?.dispatchEvent(new Event(name, { bubbles: true }));
});
document.addEventListener("focusin", ({ target }) => {
  for (const [picker, box] of boxes) box.classList.toggle("in-use", picker === target || box.contains(target));
});
for (const event of ["change", "edited", "sent"]) document.addEventListener(event, () => [...boxes.keys()].forEach(narrow));
document.addEventListener("drawn", equip);
equip();
