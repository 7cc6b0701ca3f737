// Sends forms without leaving the page, and answers the keyboard. Every form works without it.

import "./autosize.js";
import "./carry.js";
import "./oldest.js";
import { openNextAtLatest } from "./story.js";
import { chooseAgain, forgetLost, isHeldUp, showLost } from "./choices.js";
import { startComposer } from "./composer.js";
import { controlsIn, forgetEdits, isEdited, isUnsent, markEdited, noteEdit, rowEdits, sendEdits } from "./edits.js";
import { isBehind, preview, redraw, stopPreviewing } from "./live.js";
import { alert, say } from "./notices.js";
import { post } from "./post.js";
import { rescue } from "./rescue.js";
import { forgetTap, isSecondTap, shieldFinger } from "./double-tap.js";
import { forgetSent, restore, setUnansweredTurn, unansweredTurn } from "./unsent.js";

const here = document.body.dataset.here;
const unanswered = new WeakMap();
let typing, redrafting;

function complain(form, words) {
  form.querySelector(":scope > [role=alert]")?.remove();
  if (!words) return;
  const error = alert(words, "error");
  form.append(error);
  error.scrollIntoView({ block: "nearest" });
}

// Gives the answer if the table took it.
async function send(form, url, fields) {
  form.setAttribute("aria-busy", "true");
  complain(form, "");
  // A form that has no answer yet may have arrived. Sent again under the same turn, it counts once.
  const before = unanswered.get(form);
  const turn = before?.get("_turn") ?? unansweredTurn(form) ?? fields.get("_turn") ?? "";
  fields.set("_turn", turn);
  // Its own arrival may have changed what its sender sees. The builder's fields follow that change.
  if (before?.has("seen") && !form.matches(".builder")) fields.set("seen", before.get("seen"));
  unanswered.set(form, fields);
  setUnansweredTurn(form, turn);
  const answer = await post(url, fields);
  if (answer.certain) {
    unanswered.delete(form);
    setUnansweredTurn(form, undefined);
  }
  answer.leaves = !answer.error && new URL(answer.go, location).href !== new URL(here, location).href;
  if (answer.leaves) {
    openNextAtLatest();
    location.assign(answer.go);
  } else form.removeAttribute("aria-busy");
  if (!answer.error) return answer;
  if (form.isConnected) complain(form, answer.error);
  else say(answer.error);
}

// Says whether the table took it.
async function submit(form, button) {
  if (isHeldUp(form)) return false;
  const fields = new URLSearchParams(new FormData(form));
  // Safari before 16.4 ignores a button that is given to FormData.
  if (button?.name) fields.append(button.name, button.value);
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const wasDraft = form.closest(".draft");
  const words = controlsIn(form).filter(isUnsent).map((control) => control.value);
  const sent = sendEdits(form);
  await redrafting;
  const answer = (await saveBeside(form)) && (await send(form, url, fields));
  sent(Boolean(answer));
  if (!answer) {
    forgetTap();
    showLost(form);
    if (!form.isConnected) words.forEach(rescue);
    return false;
  }
  forgetLost(form);
  forgetSent(form);
  if (answer.leaves) return true;
  stopPreviewing(form);
  say(answer.said);
  await redraw();
  document.dispatchEvent(new CustomEvent("sent", { detail: url }));
  // A long draft leaves the page scrolled past whatever comes next.
  if (wasDraft && !form.isConnected) document.getElementById("drafts")?.scrollIntoView({ block: "nearest" });
  return true;
}

// Releasing a turn must not leave behind the words that she has typed into its drafts.
async function saveBeside(form) {
  for (const save of form.parentNode?.querySelectorAll(":scope > article [data-save-first]") ?? []) {
    if (isEdited(save.form) && !(await submit(save.form, save))) return false;
  }
  return true;
}

// A form that is drawn from the answers in another must not be sent as it was before the last.
async function catchUp(form, button) {
  clearTimeout(typing);
  form.setAttribute("aria-busy", "true");
  let tries = 3;
  while (isBehind() && tries--) await preview(document.querySelector("form[data-ask]"));
  form.removeAttribute("aria-busy");
  if (isBehind()) complain(form, "The table did not answer, and nothing was saved. Try again.");
  else if (!button?.disabled) form.requestSubmit(button);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (isBehind() && form.closest("[data-follows-answers]")) {
    event.preventDefault();
    if (!form.hasAttribute("aria-busy")) catchUp(form, event.submitter);
    return;
  }
  if (form.matches("[data-plain], [method=get]") || !form.hasAttribute("method")) return;
  event.preventDefault();
  clearTimeout(typing);
  if (form.matches("[data-ask]")) preview(form);
  else if (!isSecondTap(form, event.submitter)) submit(form, event.submitter);
});

const announceEdit = (form) => form.dispatchEvent(new Event("edited", { bubbles: true }));

// On the window, so that what other scripts change along with it is kept too.
addEventListener("input", ({ target }) => {
  const form = target.form;
  if (!form) return;
  chooseAgain(target);
  noteEdit(target);
  announceEdit(form);
  if (!form.matches("[data-preview]")) return;
  clearTimeout(typing);
  const tapped = target.matches("select, [type=checkbox], [type=radio]");
  typing = setTimeout(() => preview(form, tapped), tapped ? 0 : 150);
});

function removeRow(button, byKeyboard) {
  const { form } = button;
  const row = button.closest("[role=group]");
  forgetEdits(form, rowEdits(form).filter(([key]) => key.startsWith(button.dataset.removeRow)));
  if (byKeyboard) controlsIn(row.nextElementSibling)[0]?.focus();
  row.remove();
  shieldFinger();
  markEdited(form);
  announceEdit(form);
  preview(form, true);
}

// On a slow phone, typing can start before this script has arrived.
const begun = [...document.querySelectorAll("form[data-preview]")].find(isEdited);
if (begun) preview(begun);
restore();
startComposer();

// Changing one of the GM's calls has the draft decided again.
document.addEventListener("change", async ({ target }) => {
  if (!target.matches("[data-redraft]")) return;
  const form = target.form;
  const fields = new URLSearchParams(new FormData(form));
  fields.set("answer", "amend");
  fields.delete("also-words");
  const sent = sendEdits(form, target);
  // One at a time, so that the table takes her changes in the order that she made them.
  redrafting = Promise.resolve(redrafting).then(() => send(form, form.getAttribute("action"), fields));
  const answer = await redrafting;
  if (answer) await redraw(form);
  sent(Boolean(answer));
  showLost(form);
  announceEdit(form);
});

document.addEventListener("click", ({ target, detail }) => {
  if (target.matches("[data-remove-row]")) removeRow(target, detail === 0);
  if (target.matches("[data-back]")) history.back();
  const more = document.getElementById("more");
  if (more && !more.contains(target)) more.open = false;
  if (!target.matches("[data-copy]")) return;
  // Phones arrive over plain HTTP, where there is no clipboard API.
  target.parentNode.querySelector("input, textarea").select();
  say(document.execCommand("copy") ? "Copied." : "Selected: now copy it.");
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Enter" && (event.ctrlKey || event.metaKey)) {
    return target.form?.requestSubmit(target.form.querySelector("button:not([type=button])"));
  }
  if (key === "Escape") document.getElementById("more")?.removeAttribute("open");
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input, select, textarea")) return;
  const bound = [...document.querySelectorAll("[data-key]")].find((one) => one.dataset.key === key);
  if (!bound) return;
  event.preventDefault();
  if (bound.matches("[data-focus]")) bound.focus();
  else bound.click();
});

if (history.length > 1) document.querySelector("[data-back]")?.removeAttribute("hidden");
