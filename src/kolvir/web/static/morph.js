// Brings the page in line with a new drawing of it, and leaves alone whatever is being typed.

const CONTROLS = "input, select, textarea";
const edits = new Map();
const sending = new Set();
const drawnOpen = new WeakMap();

const isTick = (control) => control.type === "checkbox" || control.type === "radio";
const keyOf = (control) =>
  [control.form?.getAttribute("id"), control.name, isTick(control) ? control.value : ""].join("\n");
const editable = (control) => control.name && !["hidden", "file"].includes(control.type);

export function noteEdit(control) {
  if (!control.form || !control.matches(CONTROLS) || !editable(control)) return;
  const group = control.type === "radio" ? control.form.querySelectorAll("[type=radio]") : [control];
  for (const one of group) {
    if (one.name === control.name) edits.set(keyOf(one), isTick(one) ? one.checked : one.value);
  }
}

const editsIn = (form) => [...edits].filter(([key]) => key.startsWith(`${form.getAttribute("id")}\n`));
export const isEdited = (form) => editsIn(form).length > 0;

// Returns what to call with the table's answer. Edits that it took are forgotten, and the rest kept.
export function sendEdits(form, only) {
  const sent = editsIn(form).filter(([key]) => !only || key === keyOf(only));
  for (const [key] of sent) sending.add(key);
  return (taken) => {
    for (const [key, value] of sent) {
      sending.delete(key);
      if (taken && edits.get(key) === value) edits.delete(key);
    }
    form.querySelectorAll(CONTROLS).forEach(settle);
  };
}

// Returns any typed words whose form is no longer on the page.
export function morph(root, html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  const focused = document.activeElement;
  const caret = [focused?.selectionStart, focused?.selectionEnd];
  const typed = [...root.querySelectorAll(CONTROLS)].filter(holdsWords).map(keyOf);
  const byId = new Map([...root.querySelectorAll("[id]")].map((node) => [idOf(node), node]));
  mergeChildren(root, fresh.content, byId);
  const controls = [...root.querySelectorAll(CONTROLS)];
  controls.forEach(settle);
  if (focused?.isConnected && document.activeElement !== focused) {
    focused.focus({ preventScroll: true });
    if (caret[0] != null) focused.setSelectionRange(...caret);
  }
  const present = new Set(controls.map(keyOf));
  return typed.filter((key) => !present.has(key) && !sending.has(key)).map((key) => edits.get(key));
}

// A number or a single word is quicker to type again than to copy back.
function holdsWords(control) {
  const edit = edits.get(keyOf(control));
  return Boolean(edit) && (control.type === "textarea" || (control.type === "text" && /\S \S/.test(edit)));
}

function settle(control) {
  if (control.type === "hidden" || control.type === "file") return;
  const edit = edits.get(keyOf(control));
  if (isTick(control)) {
    control.checked = edit ?? control.defaultChecked;
  } else if (control.options) {
    const options = [...control.options];
    const chosen = options.find((o) => o.value === edit) ?? options.find((o) => o.defaultSelected);
    control.selectedIndex = chosen?.index ?? 0;
  } else if (control.value !== (edit ?? control.defaultValue)) {
    control.value = edit ?? control.defaultValue;
  }
}

// A form's `id` property is hidden by a field of that name, so attributes are read directly.
const idOf = (node) => node.getAttribute?.("id") ?? null;
const alike = (a, b) =>
  a.nodeName === b.nodeName &&
  idOf(a) === idOf(b) &&
  ["name", "type"].every((name) => a.getAttribute?.(name) === b.getAttribute?.(name));

function mergeChildren(old, fresh, byId) {
  let next = old.firstChild;
  for (const wanted of [...fresh.childNodes]) {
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
  node.remove();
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
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !(keepsFold && name === "open")) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !(keepsFold && name === "open")) old.setAttribute(name, value);
  }
  if (old.nodeName !== "NOSCRIPT") mergeChildren(old, fresh, byId);
  return old;
}

for (const details of document.querySelectorAll("details")) drawnOpen.set(details, details.open);

// On a slow phone, typing can start before this script has arrived.
for (const control of document.querySelectorAll(CONTROLS)) {
  const drawn = control.options
    ? ([...control.options].find((option) => option.defaultSelected) ?? control.options[0])?.value
    : control.defaultValue;
  if (isTick(control) ? control.checked !== control.defaultChecked : control.value !== drawn) noteEdit(control);
}
