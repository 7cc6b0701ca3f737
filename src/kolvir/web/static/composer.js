// A player's box. A line leaves it at once and waits its turn in an outbox, so that typing can go on.

import { forgetOwnDoing, returnFromCall } from "./call-end.js";
import { forgetLost, isHeldUp } from "./choices.js";
import { editsOf, noteEdit } from "./edits.js";
import { alert, button, element, say, unfold } from "./notices.js";
import { post } from "./post.js";
import * as storage from "./storage.js";
import { showLatest } from "./story.js";
import { forgetSent, setUnansweredTurn, unansweredTurn } from "./unsent.js";

const OUTBOX = "outbox ";
const CHOSEN = "hearers";
const AIMED = "aimed";
const WHISPER = ", in a whisper";
const SLOW = 400;
const form = () => document.querySelector("form.composer");
const box = () => form().elements.words;
const hearers = () => form().elements.hearers;
const offered = () => [...hearers().options].map((option) => option.value);

const tray = element("div", { className: "outbox" });
tray.dataset.note = "outbox";
const reply = button("", () => aim(reply.value));
reply.classList.add("reply");
reply.dataset.note = "reply";
const ended = element("div", { className: "ended" });
ended.dataset.note = "ended";
// The choice of a whisper to several. Its value is theirs, with spaces between.
const several = element("option", {});
several.dataset.note = "several";
const left = storage.records().filter(([name]) => name.startsWith(OUTBOX));
const outbox = left.map(([, line]) => line).sort((a, b) => a.at - b.at);
let fault = outbox.length ? "This may not have arrived. Send it again: it will count only once." : "";
let [isSending, isAheadOfOutbox, talksBefore] = [false, false, []];
// Whom they last chose to speak to, if not the usual hearers. It outlasts a visit to another page.
let chosen = storage.read(CHOSEN);
// Whom the box last showed as its hearers. Once they have gone, `fallback` is who would have heard instead.
let aimed = storage.read(AIMED);
// The line that went back into the box with no answer from the table.
let doubted;
const usual = () => hearers().querySelector("[selected]").value;
const optionFor = (value) => [...hearers().options].find((option) => option.value === value);

function choose(value) {
  chosen = value && value !== usual() ? { at: Date.now(), value, insteadOf: usual() } : null;
  if (chosen) storage.write(CHOSEN, chosen);
  else storage.remove(CHOSEN);
}

const under = (heading) => [...hearers().querySelectorAll(`[label="${heading}"] option`)];
const isInCall = () => under("By Trump").some((option) => option.value === usual());

function offerSeveral(value = "") {
  const labels = value.split(" ").map((one) => optionFor(one)?.textContent);
  if (labels.length < 2) return;
  if (!labels.every(Boolean)) return several.remove();
  const last = labels.pop();
  several.value = value;
  several.textContent = `${labels.map((label) => label.replace(WHISPER, "")).join(", ")} and ${last}`;
  if (!several.isConnected) hearers().querySelector('[label="Whisper"]').prepend(several);
}

function addHearer(also) {
  const value = [...new Set([...hearers().value.split(" "), also.value])].filter(Boolean).join(" ");
  also.value = "";
  offerSeveral(value);
  aim(value);
}

function noteAim() {
  const option = hearers().selectedOptions[0];
  if (!option) return;
  const { value, textContent: label } = option;
  const isPrivate = ["Whisper", "In private", "By Trump"].includes(option.parentNode.label);
  const isScene = option.parentNode.label === "Aloud" && !label.startsWith(optionFor("say:table")?.textContent);
  if (value !== aimed?.value) forgetOwnDoing();
  returnFromCall();
  const isCall = option.parentNode.label === "By Trump";
  const leftScene = isCall && Boolean(aimed?.isScene || aimed?.leftScene);
  aimed = { at: Date.now(), value, label, isPrivate, isScene, isCall, leftScene };
  // Only hearers who can go away need to outlast the page.
  if (isPrivate || isScene) storage.write(AIMED, aimed);
  else storage.remove(AIMED);
  ended.remove();
}

// Private words must not follow the box to other ears, nor a scene's to the whole table.
function hasEnded() {
  if (!aimed || offered().includes(aimed.value)) return false;
  if (!aimed.isPrivate) return aimed.isScene && usual() === "say:table";
  aimed.fallback ??= usual();
  storage.write(AIMED, aimed);
  // A call that opens later takes the box, as any call does.
  return aimed.fallback === usual() || !isInCall();
}

// Until they choose again, nobody is chosen and nothing is said.
function showEnded() {
  hearers().value = "";
  const words = `“${aimed.label}” is over. Choose who hears you next.`;
  const next = `Speak to: ${optionFor(usual()).textContent}`;
  if (ended.textContent !== words + next) ended.replaceChildren(alert(words), button(next, () => aim(usual())));
  if (!ended.isConnected) {
    form().before(ended);
    dispatchEvent(new Event("resize"));
  }
  // The scene that they were in may have ended during the call.
  const widens = aimed.leftScene && usual() === "say:table";
  returnFromCall(aimed.isCall && !widens && !box().value ? leaveCall : undefined);
}

function leaveCall() {
  aimed = null;
  settleHearers();
  say(`The call is over. You speak to: ${aimed.label}`);
  dispatchEvent(new Event("resize"));
}

// A word to the whole table is an aside from one scene, and must not carry into the next.
// No earlier choice carries into a call, where the answer would go to someone else.
const hasLapsed = ({ value, insteadOf }) =>
  !offered().includes(value) || value === usual() || (insteadOf !== usual() && (value === "say:table" || isInCall()));

// The choice that answers a line in the privacy that it came in, if it was private.
function answerTo(line) {
  const speaker = line.querySelector(".who strong")?.textContent;
  if (line.matches(".whisper")) return under("Whisper").find((option) => option.textContent.startsWith(speaker + WHISPER));
  const isTalk = line.matches(".say, .act, .ooc");
  return isTalk && [...under("In private"), ...under("By Trump")].find((option) => option.value === `say:${line.dataset.scene}`);
}

// The box does not change its hearers for a line that arrives, so it offers to.
function offerReply() {
  const lines = [...document.querySelectorAll("#story > .line")];
  const option = lines.slice(lines.findLastIndex((line) => line.matches(".own")) + 1).map(answerTo).findLast(Boolean);
  if (!option || option.selected) return reply.remove();
  [reply.value, reply.textContent] = [option.value, `Reply to ${option.textContent}`];
  if (!reply.isConnected) form().before(reply);
}

function aim(value) {
  hearers().value = value;
  for (const event of ["input", "change"]) hearers().dispatchEvent(new Event(event, { bubbles: true }));
  box().focus();
}

// Typed words keep the hearers that they were begun for. choices.js holds them up if those go.
function settleHearers() {
  if (box().value) {
    returnFromCall();
    if (!editsOf(form()).has("hearers")) noteEdit(hearers());
    if (editsOf(form()).get("hearers") === "" && hasEnded()) showEnded();
    noteAim();
    return;
  }
  editsOf(form()).clear();
  forgetLost(form());
  offerSeveral(chosen?.value);
  if (chosen && hasLapsed(chosen)) choose();
  if (hasEnded()) return showEnded();
  hearers().value = chosen?.value ?? usual();
  noteAim();
}

function write(target, words) {
  target.value = words;
  target.dispatchEvent(new Event("input", { bubbles: true }));
}

function showOutbox() {
  const isShown = outbox.length && (fault || Date.now() - outbox[0].at >= SLOW);
  const lines = outbox.map(({ fields }) => element("p", { className: "words" }, fields.words));
  const ways = outbox.length && fault ? [button("Send again", flush), button("Edit", edit), button("Discard", discard)] : [];
  tray.replaceChildren(...(fault ? [alert(fault, "error")] : []), ...(isShown ? [...lines, ...ways] : []));
  if (!tray.isConnected) form().before(tray);
}

function takeFirst() {
  const line = outbox.shift();
  storage.remove(OUTBOX + line.fields._turn);
  return line;
}

function discard() {
  takeFirst();
  fault = outbox.length ? "These have not been sent." : "";
  showOutbox();
}

// Puts the first line back in the box, for the hearers that it was meant for.
function edit() {
  if (box().value) return say("Send or clear what is in the box first.");
  doubted = takeFirst();
  const { fields } = doubted;
  isAheadOfOutbox = true;
  offerSeveral(fields.hearers);
  // If those have gone, nobody is chosen.
  hearers().value = fields.hearers ?? "";
  editsOf(form()).set("hearers", fields.hearers ?? "");
  write(box(), fields.words);
  setUnansweredTurn(form(), fields._turn);
  showOutbox();
}

const ownLines = () => [...document.querySelectorAll("#story > .own")];
const letters = (words) => words.replace(/[^\p{L}\p{N}]/gu, "");

// Words that did arrive must leave the box, or they would be said again to whoever is chosen next.
// The story is only a sign of that. Sent again just as they were, they count once.
function confirmArrival() {
  if (!doubted || outbox.length || box().value !== doubted.fields.words) return;
  const isIt = (line) => line.value > doubted.after && letters(line.textContent).includes(letters(box().value));
  if (!ownLines().some(isIt)) return;
  enqueue({ ...doubted, after: ownLines().at(-1).value });
}

async function flush() {
  if (isSending) return;
  [isSending, fault] = [true, ""];
  showOutbox();
  while (outbox.length && !fault) {
    const answer = await post(outbox[0].url, new URLSearchParams(outbox[0].fields));
    if (answer.error) fault = answer.error;
    else takeFirst();
    showOutbox();
  }
  isSending = false;
  if (fault && outbox.length === 1 && !box().value) edit();
  confirmArrival();
}

function send(submitter) {
  if (!outbox.length) fault = "";
  showOutbox();
  // Those with an address of their own go to the GM alone, whoever is chosen.
  const isSpoken = !submitter?.hasAttribute("formaction");
  if (!box().value.trim() || (isSpoken && isHeldUp(form()))) return;
  if (isSpoken && !hearers().value) return say("Not sent. Choose who hears it.");
  const fields = Object.fromEntries(new FormData(form()));
  if (submitter?.name) fields[submitter.name] = submitter.value;
  // Each line has a number of its own, so that the same words can be said twice and a resending counts once.
  fields._turn = unansweredTurn(form()) ?? String(1e8 + Math.floor(Math.random() * 9e8));
  const url = submitter?.getAttribute("formaction") ?? form().getAttribute("action");
  const isFirst = isAheadOfOutbox && outbox.length && !isSending;
  enqueue({ url, fields, at: isFirst ? outbox[0].at - 1 : Date.now(), after: ownLines().at(-1)?.value ?? 0 }, isFirst);
}

// Moves a line from the box to the outbox. Its `after` is the number of their last line in the story.
function enqueue(line, isFirst = false) {
  outbox.splice(isFirst ? 0 : outbox.length, 0, line);
  [isAheadOfOutbox, doubted] = [false, null];
  storage.write(OUTBOX + line.fields._turn, line);
  box().value = "";
  settleHearers();
  forgetSent(form());
  dispatchEvent(new Event("resize"));
  showLatest();
  setTimeout(showOutbox, SLOW + 20);
  flush();
}

// Some rulebooks ask more of an attempt than its words, in a form of their own.
function continueIn(target) {
  write(target, [target.value, box().value].filter(Boolean).join("\n"));
  write(box(), "");
  document.getElementById("show-moves").checked = Boolean(target.closest("#moves"));
  unfold(target);
  target.focus();
  dispatchEvent(new Event("resize"));
}

function onSubmit(event) {
  if (event.target.closest("#start-talk")) talksBefore = offered();
  if (event.target !== form()) return;
  event.preventDefault();
  event.stopPropagation();
  const screen = document.getElementById(event.submitter?.dataset.continuesIn);
  const target = screen?.querySelector("textarea[name=words]");
  if (target) continueIn(target);
  else send(event.submitter);
}

function onKey(event) {
  // Safari ends a composition before the Enter that confirms it, which then has only this code to show for it.
  const isComposing = event.isComposing || event.keyCode === 229;
  if (event.target !== box() || event.key !== "Enter" || event.shiftKey || isComposing) return;
  // Orders run to paragraphs, and a phone's keyboard has no other way to begin one.
  const breaksLine = hearers().value === "send-orders" || matchMedia("(pointer: coarse)").matches;
  if (breaksLine || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  form().requestSubmit();
}

function onSent({ detail: url }) {
  showLatest();
  if (!url.endsWith("-talk")) return;
  document.getElementById("talks")?.removeAttribute("open");
  const begun = url.endsWith("/start-talk") && offered().find((value) => !talksBefore.includes(value));
  if (begun && !box().value) aim(begun);
  settleHearers();
  box().focus();
}

// A new question is shown from its first button's form, since a screen may be taller than its place.
let question;
function showQuestion() {
  const asked = document.getElementById("asked");
  // A choice between equals has no main button, and is marked instead. What is folded away is not the question.
  const first = asked.querySelector(".screen :is(.primary, [data-question]):not(details:not([open]) *)");
  if (question && !first) asked.scrollTop = 0;
  const now = first && `${first.form?.getAttribute("id")} ${first.textContent}`;
  if (now && now !== question && !asked.contains(document.activeElement)) {
    // On a phone the moves would leave it no room.
    if (!document.activeElement.matches("#moves :is(input, select, textarea)")) document.getElementById("show-moves").checked = false;
    const part = (first.form ?? first).getBoundingClientRect();
    const place = asked.getBoundingClientRect();
    asked.scrollTop += Math.min(part.top - place.top, part.bottom - place.bottom + 8);
  }
  question = now;
}

// Before any kept words are put back, since they may be for several.
if (form()) offerSeveral(chosen?.value);

export function startComposer() {
  if (!form()) return;
  document.addEventListener("submit", onSubmit, { capture: true });
  document.addEventListener("keydown", onKey);
  document.addEventListener("sent", onSent);
  document.addEventListener("input", ({ target }) => {
    if (target === form().elements.also) addHearer(target);
    if (target === hearers()) {
      choose(target.value);
      noteAim();
    }
    if (target === box()) settleHearers();
  });
  for (const event of ["edited", "drawn"]) document.addEventListener(event, settleHearers);
  for (const event of ["input", "sent", "drawn"]) document.addEventListener(event, offerReply);
  document.addEventListener("drawn", showQuestion);
  document.addEventListener("drawn", confirmArrival);
  // A tap on a button would otherwise close a phone's keyboard.
  document.addEventListener("mousedown", (event) => event.target.closest(".composer button") && event.preventDefault());
  document.addEventListener("change", ({ target }) => target.id === "show-moves" && dispatchEvent(new Event("resize")));
  settleHearers();
  offerReply();
  showQuestion();
  showOutbox();
}
