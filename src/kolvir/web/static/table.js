// Sends forms without leaving the page, and answers the keyboard. Every form works without it.

import { preview, redraw, say, stopPreviewing } from "./live.js";
import { isEdited, noteEdit, sendEdits } from "./morph.js";

const here = document.body.dataset.here;
const SECOND_TAP = 400;
const unanswered = new WeakMap();
let typing, last, redrafting, tapsInARow;

// Takes a seat's link out of the address bar, which may be on a shared screen.
if (here) history.replaceState(null, "", here + location.hash);

function complain(form, words) {
  form.querySelector(":scope > [role=alert]")?.remove();
  if (!words) return;
  const error = Object.assign(document.createElement("p"), { className: "error", textContent: words });
  error.setAttribute("role", "alert");
  form.append(error);
  error.scrollIntoView({ block: "nearest" });
}

async function send(form, url, fields) {
  form.setAttribute("aria-busy", "true");
  complain(form, "");
  // A form that has no answer yet may have arrived. Sent again under the same turn, it counts once.
  fields.set("_turn", unanswered.get(form) ?? fields.get("_turn") ?? "");
  unanswered.set(form, fields.get("_turn"));
  let answer;
  try {
    const response = await fetch(url, { method: "POST", body: fields, headers: { "X-Kolvir": "1" } });
    const json = response.headers.get("content-type")?.includes("json");
    answer = json ? await response.json() : { error: await response.text() };
    if (response.status < 500) unanswered.delete(form);
  } catch {
    answer = { error: "The table did not answer. Send it again: it will count only once." };
  }
  const staying = answer.error || new URL(answer.go, location).href === new URL(here, location).href;
  if (staying) form.removeAttribute("aria-busy");
  if (answer.error) return form.isConnected ? complain(form, answer.error) : say(answer.error);
  if (!staying) return location.assign(answer.go);
  return answer;
}

// A quick table redraws between the halves of a double tap, perhaps with another button there.
function isSecondTap(form, button) {
  const tap = [button?.getAttribute("formaction"), form.getAttribute("id"), button?.name, button?.value].join();
  const again = tapsInARow > 1 || (last?.tap === tap && !last.edited);
  if (again && performance.now() - last?.at < SECOND_TAP) return true;
  last = { tap, at: performance.now() };
  return false;
}

// Says whether the table took it.
async function submit(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  // Safari before 16.4 ignores a button that is given to FormData.
  if (button?.name) fields.append(button.name, button.value);
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const wasDraft = form.closest(".draft");
  const sent = sendEdits(form);
  await redrafting;
  const answer = (await saveBeside(form)) && (await send(form, url, fields));
  sent(Boolean(answer));
  if (!answer) {
    last = null;
    return false;
  }
  stopPreviewing(form);
  say(answer.said);
  await redraw();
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

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.matches("[data-plain], [method=get]") || !form.hasAttribute("method")) return;
  event.preventDefault();
  clearTimeout(typing);
  if (form.matches("[data-ask]")) preview(form);
  else if (!isSecondTap(form, event.submitter)) submit(form, event.submitter);
  tapsInARow = 0;
});

document.addEventListener("input", ({ target }) => {
  noteEdit(target);
  if (last) last.edited = true;
  if (!target.form?.matches("[data-preview]")) return;
  clearTimeout(typing);
  const tapped = target.matches("select, [type=checkbox], [type=radio]");
  const form = target.form;
  typing = setTimeout(() => preview(form), tapped ? 0 : 150);
});

// On a slow phone, typing can start before this script has arrived.
const begun = [...document.querySelectorAll("form[data-preview]")].find(isEdited);
if (begun) preview(begun);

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
  if (answer) await redraw();
  sent(Boolean(answer));
});

document.addEventListener("click", ({ target, detail }) => {
  tapsInARow = detail;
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

// Leaving marks the story as read, so that the next visit shows what is new.
addEventListener("pagehide", () => {
  const form = document.getElementById("seen");
  if (form) navigator.sendBeacon(form.getAttribute("action"), new URLSearchParams(new FormData(form)));
});
