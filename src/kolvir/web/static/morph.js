// Brings the page in line with a new drawing of it, and leaves alone whatever is being typed.

import { spreadCrowds } from "./crowds.js";
import { CONTROLS, controlsIn, formId, isSending, isUnsent, settle } from "./edits.js";

export { noteEdit } from "./edits.js";

const drawnOpen = new WeakMap();
const placeOf = (control) => `${formId(control.form)}\n${control.name}`;

// Returns any typed words whose box is no longer on the page.
export function morph(root, html) {
  document.dispatchEvent(new Event("drawing"));
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  spreadCrowds(fresh.content);
  const focused = document.activeElement;
  const caret = [focused?.selectionStart, focused?.selectionEnd];
  const typed = controlsIn(root)
    .filter((control) => isUnsent(control) && !isSending(control.form))
    .map((control) => [placeOf(control), control.value]);
  const byId = new Map([...root.querySelectorAll("[id]")].map((node) => [idOf(node), node]));
  mergeChildren(root, fresh.content, byId);
  const controls = controlsIn(root);
  controls.forEach(settle);
  if (focused?.isConnected && document.activeElement !== focused) {
    focused.focus({ preventScroll: true });
    if (caret[0] != null) focused.setSelectionRange(...caret);
  }
  const present = new Set(controls.map(placeOf));
  return typed.filter(([place]) => !present.has(place)).map(([, words]) => words);
}

// A note that a script put in a form is that script's to remove.
const isNote = (node) => node?.hasAttribute?.("data-note");
const idOf = (node) => node.getAttribute?.("id") ?? null;
const alike = (a, b) =>
  a.nodeName === b.nodeName &&
  !isNote(a) &&
  idOf(a) === idOf(b) &&
  ["name", "type"].every((name) => a.getAttribute?.(name) === b.getAttribute?.(name));

function mergeChildren(old, fresh, byId) {
  let next = old.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    while (isNote(next)) next = next.nextSibling;
    // Lines leave a list at its top. Dropping them first spares moving all the others.
    while (next?.nodeName === "LI" && next.id && !fresh.querySelector(`#${CSS.escape(next.id)}`)) next = removed(next);
    let found = idOf(wanted) ? byId.get(idOf(wanted)) : next;
    byId.delete(idOf(wanted));
    while (found && !alike(found, wanted)) {
      // Looking past a control would drop it, and with it the keyboard of someone typing.
      const typing = found.contains(document.activeElement);
      found = idOf(wanted) || typing ? null : found.nextSibling;
    }
    if (!found || found.contains(old)) found = wanted.cloneNode(false);
    if (found === next) next = next.nextSibling;
    else if (found.parentNode === old && found.contains(document.activeElement)) {
      while (next && next !== found) next = removed(next);
      next = found.nextSibling;
    } else old.insertBefore(found, next);
    next = mergeNode(found, wanted, byId).nextSibling;
  }
  while (next) next = removed(next);
}

function removed(node) {
  const next = node.nextSibling;
  if (!isNote(node)) node.remove();
  return next;
}

const isTypedIn = (node) => node.contains(document.activeElement) && document.activeElement.matches(CONTROLS);

function mergeNode(old, fresh, byId) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  // What the reader has unfolded stays so, until the server itself changes its mind.
  const open = fresh.hasAttribute("open");
  const keepsFold = old.nodeName === "DETAILS" && (drawnOpen.get(old) === open || isTypedIn(old));
  if (old.nodeName === "DETAILS") drawnOpen.set(old, open);
  // The only style in a page is the height that a script gave a text box.
  const isKept = (name) => name === "style" || (keepsFold && name === "open");
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !isKept(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isKept(name)) old.setAttribute(name, value);
  }
  if (old.nodeName !== "NOSCRIPT") mergeChildren(old, fresh, byId);
  return old;
}

for (const details of document.querySelectorAll("details")) drawnOpen.set(details, details.open);
