// What has been typed, ticked or selected in each form and not yet sent. It outlasts a redrawing.

// First, so that its tick boxes are there when the page is looked over below.
import "./crowds.js";

export const CONTROLS = "input, select, textarea";
const ROW_FIELD = /\.\d+\./;
const edits = new Map();
const sending = new Map();

// A form's `id` property is hidden by a field of that name, so attributes are read directly.
export const formId = (form) => form.getAttribute("id") ?? form.getAttribute("action");
export const isTick = (control) => control.type === "checkbox" || control.type === "radio";
export const isText = (control) => !isTick(control) && !control.options;
export const keyOf = ({ type, name, value }) => (type === "checkbox" ? `${name}\n${value}` : name);
export const valueOf = (control) => (control.type === "checkbox" ? control.checked : control.value);
const isEditable = (control) => control.form && control.name && !["hidden", "file"].includes(control.type);
export const controlsIn = (node) => [...node.querySelectorAll(CONTROLS)].filter(isEditable);

// Values by `keyOf`.
export function editsOf(form) {
  if (!edits.has(formId(form))) edits.set(formId(form), new Map());
  return edits.get(formId(form));
}

export const isEdited = (form) => editsOf(form).size > 0;
export const isSending = (form) => sending.get(formId(form)) > 0;

// For a change that no control holds, such as a removed row.
export const markEdited = (form) => editsOf(form).set("", true);

export function noteEdit(control) {
  if (!control?.matches(CONTROLS) || !isEditable(control)) return;
  if (control.type !== "radio" || control.checked) editsOf(control.form).set(keyOf(control), valueOf(control));
}

// The value that the table drew it with. For a radio button, that of its group.
export function drawnValue(control) {
  if (control.type === "checkbox") return control.defaultChecked;
  if (control.type === "radio") {
    const group = [...control.form.querySelectorAll("[type=radio]")].filter((one) => one.name === control.name);
    return group.find((one) => one.defaultChecked)?.value ?? "";
  }
  if (!control.options) return control.defaultValue;
  return ([...control.options].find((option) => option.defaultSelected) ?? control.options[0])?.value ?? "";
}

// Makes a control show its edit, or else what was drawn. A choice that has left shows as none.
export function settle(control) {
  const edit = editsOf(control.form).get(keyOf(control));
  if (control.type === "checkbox") control.checked = edit ?? control.defaultChecked;
  else if (control.type === "radio") control.checked = edit === undefined ? control.defaultChecked : edit === control.value;
  else if (control.value !== (edit ?? drawnValue(control))) control.value = edit ?? drawnValue(control);
}

// Returns what to call with the table's answer. Edits that it took are forgotten, and the rest kept.
export function sendEdits(form, only) {
  const id = formId(form);
  // Such a choice, like who is to hear, holds for the next sending too.
  const sticky = [...form.querySelectorAll("[data-sticky]")].map(keyOf);
  const sent = [...editsOf(form)].filter(([key]) => (!only || key === keyOf(only)) && !sticky.includes(key));
  sending.set(id, (sending.get(id) ?? 0) + 1);
  return (taken) => {
    sending.set(id, sending.get(id) - 1);
    if (taken) forgetEdits(form, sent);
    controlsIn(form).forEach(settle);
  };
}

// Forgets these entries of `editsOf`, unless they have been edited again since.
export function forgetEdits(form, entries) {
  for (const [key, value] of entries) if (editsOf(form).get(key) === value) editsOf(form).delete(key);
}

export const rowEdits = (form) => [...editsOf(form)].filter(([key]) => ROW_FIELD.test(key));

// A number or a single word is quicker to type again than to copy back.
export const holdsWords = ({ type, hidden, value }) =>
  !hidden && (type === "textarea" ? /\S/ : /\S \S/).test(value) && ["text", "textarea"].includes(type);
export const isUnsent = (control) => holdsWords(control) && editsOf(control.form).has(keyOf(control));

// On a slow phone, typing can start before this script has arrived.
for (const control of controlsIn(document)) {
  const drawn = isTick(control) ? control.checked === control.defaultChecked : control.value === drawnValue(control);
  if (!drawn) noteEdit(control);
}
