// A ticked or selected choice that leaves the page holds up its form until the sender has seen that.

import { controlsIn, editsOf, formId, isEdited, isSending, isText, isTick, keyOf, settle } from "./edits.js";
import { alert, button, note, noteIn, say, unfold } from "./notices.js";

const lost = new Map();
const lostFrom = (form) => lost.get(formId(form)) ?? [];
const named = (form, name) => controlsIn(form).filter((control) => control.name === name);
const textOf = (node) => node?.textContent.trim().replace(/\s+/g, " ") ?? "";

function describe(control) {
  const { type, name, value } = control;
  const label = control.closest("label");
  const [words, field] = control.options
    ? [textOf(control.selectedOptions[0]), textOf(label?.firstChild)]
    : [control.getAttribute("aria-label") ?? textOf(label), textOf(control.closest("fieldset")?.querySelector("legend"))];
  return { type, name, value, words: words || value, field, byHand: editsOf(control.form).has(keyOf(control)) };
}

// What is chosen in a form, as plain data. A draft's switches and defaults are guarded by its digest.
export function choicesIn(form) {
  const chosen = controlsIn(form).filter((one) => !isText(one) && one.value && (!isTick(one) || one.checked));
  const counts = ({ type, byHand }) => !form.elements.digest || (byHand && type !== "checkbox");
  return [...lostFrom(form), ...chosen.map(describe).filter(counts)];
}

// The load page itself keeps the answers about a character who is not being shown.
export const choicesByForm = () =>
  new Map([...document.querySelectorAll("form:not(.reading)")].filter(isEdited).map((form) => [formId(form), choicesIn(form)]));

function hasLeft(form, { name, value, byHand }) {
  const controls = named(form, name);
  const offered = controls.flatMap((control) => [...(control.options ?? [control])]);
  return (byHand || controls.length > 0) && !offered.some((one) => one.value === value && !one.disabled);
}

const sentence = ({ words, field }) => `“${words}” is no longer a choice${field && ` for “${field}”`}.`;

// With `ownDoing`, they left because of another choice just made in this form, which needs only a word.
export function checkChoices(form, choices, ownDoing = false) {
  const known = lostFrom(form);
  const left = (choices ?? known).filter((choice) => hasLeft(form, choice));
  const expected = ownDoing ? left.filter((choice) => !known.includes(choice)) : [];
  for (const choice of left) {
    // As an edit it shows as no choice at all, and comes back if it is offered again.
    editsOf(form).set(keyOf(choice), choice.type === "checkbox" || choice.value);
    choice.byHand ||= !expected.includes(choice);
  }
  lost.set(formId(form), left);
  if (expected.some((choice) => choice.byHand)) say(expected.filter((one) => one.byHand).map(sentence).join(" "));
  if (left.length || known.length) giveUp(form, expected);
}

function giveUp(form, choices) {
  for (const choice of choices) editsOf(form).delete(keyOf(choice));
  lost.set(formId(form), lostFrom(form).filter((choice) => !choices.includes(choice)));
  controlsIn(form).forEach(settle);
  showLost(form);
}

// Without it the form would fall back on its default, which may be a wider audience.
function needsAnother(form, { name, type }) {
  const left = named(form, name).flatMap((one) => [...(one.options ?? [one])]).filter((one) => !one.disabled);
  return left.length > 0 && (type === "radio" || (type === "select-one" && left.every((one) => one.value)));
}

export function showLost(form) {
  // What is being sent often takes its own choice off the page.
  const choices = isSending(form) ? [] : lostFrom(form);
  const words = choices.length ? `${choices.map(sentence).join(" ")} Choose again before you send this.` : "";
  const shown = noteIn(form, "lost");
  if (shown?.firstChild.textContent === words) return;
  shown?.remove();
  if (!words) return;
  choices.flatMap(({ name }) => named(form, name)).forEach(unfold);
  const without = button("Go on without it", () => {
    giveUp(form, lostFrom(form));
    form.dispatchEvent(new Event("edited", { bubbles: true }));
  });
  form.append(note("lost", alert(words), ...(choices.some((one) => needsAnother(form, one)) ? [] : [without])));
}

export function forgetLost(form) {
  giveUp(form, lostFrom(form));
}

// Says whether a lost choice stands in the way of sending, and if so points to it.
export function isHeldUp(form) {
  if (!lostFrom(form).length) return false;
  noteIn(form, "lost")?.scrollIntoView({ block: "nearest" });
  if (!isSending(form)) say(`Not sent. ${sentence(lostFrom(form)[0])}`);
  return true;
}

// Call it before the edit is noted. Unticking one box is no answer to the loss of another.
export function chooseAgain(control) {
  const replaced = lostFrom(control.form).filter((choice) => choice.name === control.name);
  if (!replaced.length || (isTick(control) && !control.checked)) return;
  for (const choice of replaced) editsOf(control.form).delete(keyOf(choice));
  lost.set(formId(control.form), lostFrom(control.form).filter((choice) => !replaced.includes(choice)));
  showLost(control.form);
}
