// Keeps the GM's box aimed at those whom she chose, whatever else changes.

import { forgetOwnDoing, returnFromCall } from "./call-end.js";
import { chooseAgain } from "./choices.js";
import { controlsIn, editsOf, noteEdit, settle } from "./edits.js";
import { say } from "./notices.js";

const { here, seat } = document.body.dataset;
const only = new URL(here, location).searchParams.get("_only");
const box = document.querySelector("#tell form");
const aims = () => [...box.querySelectorAll("[type=radio]")];
const aimed = () => aims().find((aim) => aim.checked);
let known;
let isAnswering = false;
// Whether she last chose a call, and the scene or the table that she spoke to before it.
let [isInCall, room] = [false, undefined];
const isCall = ({ value }) => Boolean(document.getElementById(`scene-${value}`)?.matches(".call-kind"));

function set(control, checked) {
  control.checked = checked;
  noteEdit(control);
}

// Storage can be switched off, and the box must work all the same.
function withStorage(work) {
  try {
    return work(sessionStorage, `aim ${seat}`);
  } catch {
    return null;
  }
}

// As an edit, the audience outlasts every redrawing. If it leaves the page, the box is aimed at nobody.
function holdAim() {
  if (!editsOf(box).has("scene")) noteEdit(aimed());
  known = aims().map(({ value }) => value);
  if (aimed()) {
    if (!isInCall) forgetOwnDoing();
    isInCall = isCall(aimed());
    if (!isInCall) room = aimed().value;
  }
  const present = aimed()?.dataset.present.split(" ") ?? [];
  for (const speaker of box.querySelectorAll("[name=who]")) speaker.classList.toggle("present", present.includes(speaker.value));
  const names = [...box.querySelectorAll("[name=to]:checked + span")].map((name) => name.textContent);
  document.getElementById("ticked").textContent = names.length ? `only ${names.join(", ")}` : "nobody, until you tick someone";
  const edits = [...editsOf(box)].filter(([key]) => key === "scene" || key.startsWith("to\n"));
  withStorage((storage, key) => storage.setItem(key, JSON.stringify({ only, edits, known, isInCall, room })));
  const back = isInCall && !aimed() && !box.elements.words.value && aims().find(({ value }) => value === room);
  returnFromCall(back ? () => leaveCall(back) : undefined);
}

function leaveCall(back) {
  back.checked = true;
  chooseAgain(back);
  choose({ target: back });
  say(`The call is over. You speak to: ${back.closest("label").textContent.trim()}`);
}

// Narrowing the talk aims an empty box there. Any other way of coming back leaves it as it was.
function recallAim() {
  const was = withStorage((storage, key) => JSON.parse(storage.getItem(key)));
  ({ known, isInCall, room } = was ?? {});
  if (!was || editsOf(box).has("scene") || (only && only !== was.only)) return;
  for (const [key, value] of was.edits) editsOf(box).set(key, value);
  controlsIn(box).forEach(settle);
}

// From everyone to a scene that has just opened is never wider.
function followNewScene() {
  const opened = aims().find(({ value }) => !known.includes(value) && document.getElementById(`scene-${value}`)?.matches(".scene-kind"));
  if (opened && aimed()?.value === "table" && !box.elements.words.value) set(opened, true);
}

// When a call opens that she made or answered, her next words are meant for it, and not for the room.
function followHerCall() {
  const calls = aims().filter((one) => !known.includes(one.value) && isCall(one));
  const call = calls.find((one) => isAnswering || "herCall" in one.dataset);
  if (!call) return;
  isAnswering = false;
  if (box.elements.words.value) return say("A Trump call has opened. Your words are still for those whom you chose.");
  set(call, true);
  choose({ target: call });
  say("Your box speaks into the Trump call.");
}

function choose({ target }) {
  const chosen = aims().at(-1);
  if (target.name === "to") set(chosen, true);
  if (target.name === "scene" && target !== chosen) for (const tick of box.querySelectorAll("[name=to]:checked")) set(tick, false);
  noteEdit(target);
  holdAim();
}

if (box) {
  recallAim();
  // It may have been answered while she was still on the page that she called from.
  if (known && !only) followHerCall();
  holdAim();
  box.addEventListener("input", choose);
  box.addEventListener("edited", holdAim);
  // On a phone this would bring the keyboard up over the talk.
  box.addEventListener("submit", () => matchMedia("(hover: hover)").matches && box.elements.words.focus());
  document.addEventListener("submit", ({ target }) => (isAnswering = target.matches("[action$='/answer-trump']")));
  document.addEventListener("drawn", () => {
    followNewScene();
    followHerCall();
    holdAim();
  });
}
