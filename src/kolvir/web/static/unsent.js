// Keeps what is typed in a form on this device until it is sent, and puts it back after a reload.

import { checkChoices, choicesIn, forgetLost } from "./choices.js";
import * as storage from "./storage.js";
import { controlsIn, drawnValue, editsOf, formId, holdsWords, isEdited, isText, keyOf } from "./edits.js";
import { isSending, markEdited, settle } from "./edits.js";
import { preview, redraw, stopPreviewing } from "./live.js";
import { button, element, note, noteIn, unfold } from "./notices.js";
import { rescue } from "./rescue.js";

// These say how a form travels, and nothing of what it means.
const TRAVEL = ["_turn", "_next"];
const page = addressOf(document.body.dataset.here ?? "");
const otherTabs = new BroadcastChannel(`sent ${document.body.dataset.seat}`);
// For each form in hand, by `nameOf`: when it was last typed in, whether in this tab, and on what basis.
const held = new Map();

function addressOf(url) {
  const { pathname, searchParams } = new URL(url, location);
  return `${pathname}?${new URLSearchParams([...searchParams].filter(([name, word]) => word && !["_next", "_only"].includes(name)))}`;
}

// The builder says which sheet it began from, and the table carries later rulings into it.
const isBuilder = (form) => form.matches(".builder");
// Only the table can draw added rows, so such a form is kept with all of its fields.
const isKeptWhole = (form) => isBuilder(form) || Boolean(form.querySelector(".rows"));
const isAside = (form) => form.matches("[data-ask], [data-plain]");
const keptForms = () =>
  [...document.querySelectorAll("#live form[method=post]")].filter((form) => !isAside(form) || form.querySelector("textarea"));

// An id stands for a command, its actor and its fixed fields. The address holds what was filled in by a link.
function nameOf(form) {
  if (!form.hasAttribute("id")) return addressOf(formId(form));
  return isBuilder(form) ? formId(form) : `${page} ${formId(form)}`;
}

const fieldsOf = (entries) => entries.filter(([name]) => !TRAVEL.includes(name));

// What the table drew, which is what the edits mean something against.
function basisOf(form) {
  const hidden = [...form.querySelectorAll("[type=hidden]")].map(({ name, value }) => [name, value]);
  const shown = controlsIn(form);
  return {
    hidden: JSON.stringify(fieldsOf(hidden).filter(([name]) => !shown.some((one) => one.name === name))),
    drawn: Object.fromEntries(shown.map((control) => [keyOf(control), drawnValue(control)])),
  };
}

function hold(form, changes) {
  const name = nameOf(form);
  held.set(name, { basis: held.get(name)?.basis ?? basisOf(form), ...held.get(name), ...changes });
  save(form);
}

function save(form) {
  const hand = held.get(nameOf(form));
  if (!hand?.here) return;
  // A preview is drawn with the edits in it, so it is no basis for them.
  if (!form.matches("[data-preview]")) hand.basis = basisOf(form);
  const edits = editsOf(form);
  const changed = controlsIn(form).filter((control) => {
    const value = isText(control) ? control.value : edits.get(keyOf(control));
    return value !== undefined && value !== (hand.basis.drawn[keyOf(control)] ?? "");
  });
  const whole = isKeptWhole(form) && isEdited(form);
  if (!whole && !changed.some((control) => isText(control) || form.elements.digest)) return drop(nameOf(form));
  storage.write(nameOf(form), {
    at: hand.at,
    turn: hand.turn,
    basis: hand.basis,
    page,
    isAside: isAside(form),
    edits: [...edits],
    choices: choicesIn(form),
    words: changed.filter(holdsWords).map((control) => control.value),
    fields: whole ? fieldsOf([...new FormData(form)]) : null,
  });
}

// What another tab has typed since is that tab's to drop.
function drop(name) {
  if (!(storage.read(name)?.at > held.get(name)?.at)) storage.remove(name);
}

// A form that has no answer yet may have arrived. Sent again under the same turn, it counts once.
export const unansweredTurn = (form) => held.get(nameOf(form))?.turn;

export function setUnansweredTurn(form, turn) {
  if (held.has(nameOf(form))) hold(form, { turn, here: true });
}

// The table has taken a form, and with it any pasted text that the form was made from.
export function forgetSent(form) {
  for (const one of new Set([form, ...keptForms().filter(isAside)])) {
    noteIn(one, "restored")?.remove();
    if (one === form && isEdited(form)) save(form);
    else release(one);
  }
}

function release(form) {
  const name = nameOf(form);
  if (!held.has(name)) return;
  otherTabs.postMessage({ name, at: held.get(name).at });
  drop(name);
  held.delete(name);
}

function discard(form) {
  release(form);
  noteIn(form, "restored")?.remove();
  forgetLost(form);
  editsOf(form).clear();
  controlsIn(form).forEach(settle);
  stopPreviewing(form);
  redraw();
}

// Whether kept edits still mean in this form what they meant when they were typed.
function fits(form, kept) {
  const now = basisOf(form);
  const edits = new Map(kept.edits);
  if ([...editsOf(form)].some(([key, value]) => edits.has(key) && edits.get(key) !== value)) return false;
  // A builder that answers a form holds a sheet that was just loaded.
  if (isBuilder(form)) return !document.body.dataset.posted;
  const overwritten = controlsIn(form).filter((one) => kept.fields || (isText(one) && edits.has(keyOf(one))));
  const isAsItWas = (key) => ["", kept.basis.drawn[key], edits.get(key)].includes(now.drawn[key]);
  return now.hidden === kept.basis.hidden && overwritten.map(keyOf).every(isAsItWas);
}

async function putBack(form, kept) {
  held.set(nameOf(form), { at: kept.at, turn: kept.turn, basis: kept.basis });
  const edits = editsOf(form);
  for (const [key, value] of kept.edits) edits.set(key, value);
  controlsIn(form).forEach(settle);
  const restored = controlsIn(form).filter((one) => (edits.get(keyOf(one)) ?? drawnValue(one)) !== drawnValue(one));
  restored.forEach(unfold);
  if (restored.length || kept.fields) {
    const words = kept.turn === undefined ? "It has not been sent." : "If it did arrive, sending it again does no harm.";
    form.prepend(note("restored", element("p", {}, `Kept from before. ${words}`), button("Discard it", () => discard(form))));
  }
  if (kept.fields) {
    standIn(form, kept.fields);
    return preview(form);
  }
  if (form.matches("[data-preview]")) await preview(form);
  checkChoices(form, kept.choices);
  const values = controlsIn(form).map((control) => control.value);
  if (!held.get(nameOf(form))?.here) kept.words.filter((words) => !values.includes(words)).forEach(rescue);
}

// Until the table has drawn the form again, hidden fields stand in for all of its own.
function standIn(form, fields) {
  for (const control of form.querySelectorAll("[name]")) control.disabled = !TRAVEL.includes(control.name);
  for (const [name, value] of fields) form.append(element("input", { type: "hidden", name, value }));
}

export function restore() {
  const forms = new Map(keptForms().map((form) => [nameOf(form), form]));
  const loaded = document.body.dataset.posted && [...forms.values()].find(isBuilder);
  for (const [name, kept] of storage.records()) {
    const form = forms.get(name);
    // The builder takes over from the pasted text that it was loaded with.
    if (loaded && kept.isAside) storage.remove(name);
    else if (form && fits(form, kept)) putBack(form, kept);
    else if (form || (kept.page === page && !kept.isAside)) {
      kept.words.forEach(rescue);
      storage.remove(name);
    }
  }
  if (loaded) markEdited(loaded);
  for (const form of forms.values()) {
    if (isEdited(form) && !held.has(nameOf(form))) hold(form, { at: Date.now(), here: true });
  }
  document.dispatchEvent(new Event("drawn", { bubbles: true }));
}

// Before leaving for good, as when the page itself has gone.
function rescueAll() {
  for (const form of keptForms().filter((one) => held.has(nameOf(one)))) {
    // Sending a form is often what ends its page.
    if (!isSending(form)) storage.read(nameOf(form))?.words.forEach(rescue);
    drop(nameOf(form));
  }
  held.clear();
}

function saveAll() {
  const forms = keptForms();
  forms.forEach(save);
  // The words of a form that has left the page are in a card by now.
  for (const name of held.keys()) if (!forms.some((form) => nameOf(form) === name)) drop(name);
}

document.addEventListener("edited", ({ target: form }) => {
  if (keptForms().includes(form)) hold(form, { at: Date.now(), here: true });
});
document.addEventListener("drawn", saveAll);
document.addEventListener("page-gone", rescueAll);
addEventListener("pagehide", saveAll);

otherTabs.onmessage = ({ data: { name, at } }) => {
  const hand = held.get(name);
  const form = keptForms().find((one) => nameOf(one) === name);
  if (!form || !hand) return;
  if (hand.here && hand.at !== at) return save(form);
  held.delete(name);
  discard(form);
};
