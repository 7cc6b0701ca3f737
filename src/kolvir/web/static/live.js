// Keeps the page current: from the stream, or from a preview of the form being filled in.

import { checkChoices, choicesByForm } from "./choices.js";
import { forgetEdits, formId, isEdited, rowEdits } from "./edits.js";
import { morph } from "./morph.js";
import { say } from "./notices.js";
import { rescue } from "./rescue.js";
import { askTheTime, showTimes } from "./times.js";

const page = document.body.dataset;
const root = document.getElementById("live");
let stream, retry;
let previewed = null;
let asking = 0;
let [answered, answersDrawn] = [0, 0];

addEventListener("input", ({ target }) => target.form?.matches("[data-ask]") && answered++);

// Whether the page has yet to show what follows from the latest answer.
export const isBehind = () => answersDrawn < answered;

// A proxy, or a network's sign-in page, may answer in the table's place.
export const isOurs = (response) => Boolean(response?.headers.has("x-kolvir"));

const announced = () =>
  new Map([...root.querySelectorAll("[data-announce]")].map((n) => [n.id + n.textContent, n.textContent]));

// `tapped` is the form in which a choice was just made, if that is why the page is drawn again.
function show(html, tapped) {
  const [heard, choices] = [announced(), choicesByForm()];
  const errors = [...root.querySelectorAll("form > [role=alert]")].map((n) => [n.parentNode, n]);
  morph(root, html).forEach(rescue);
  for (const [form, error] of errors) if (form.isConnected && !error.isConnected) form.append(error);
  for (const form of root.querySelectorAll("form")) checkChoices(form, choices.get(formId(form)), form === tapped);
  showTimes();
  announce([...announced()].filter(([key]) => !heard.has(key)).map(([, words]) => words));
  document.dispatchEvent(new Event("drawn", { bubbles: true }));
}

function announce(news) {
  if (news.length) document.getElementById("announce").textContent = news.join(" ");
}

const begunForms = () => [...root.querySelectorAll("form[data-preview]:not([data-ask])")].filter(isEdited);
const previewedForm = () => (previewed && document.getElementById(previewed)) || begunForms()[0];
const fieldsOf = (form) => new URLSearchParams(new FormData(form));

// One form's fields are the page's query. Each other that is being filled in goes along as `_also`.
function previewFields(form) {
  const fields = fieldsOf(form);
  for (const other of begunForms()) if (other !== form) fields.append("_also", fieldsOf(other));
  return fields;
}

export async function redraw(tapped) {
  const [mine, answers] = [++asking, answered];
  const form = previewedForm();
  const body = form && previewFields(form);
  const rows = form && rowEdits(form);
  const response = await fetch(page.here, form ? { method: "POST", body } : {}).catch(() => null);
  if (!isOurs(response)) return null;
  const text = response.ok && (await response.text().catch(() => ""));
  const drawn = text && new DOMParser().parseFromString(text, "text/html");
  if (!drawn || mine !== asking) return response;
  // Carrying a ruling into the builder numbers its rows afresh, with these edits already in them.
  const seen = drawn.querySelector(".builder [name=seen]");
  if (seen && form?.matches(".builder") && seen.value !== body.get("seen")) forgetEdits(form, rows);
  page.had = form ? "" : drawn.body.dataset.had;
  if (form?.matches("[data-ask]")) answersDrawn = answers;
  show(drawn.getElementById("live").innerHTML, tapped);
  return response;
}

export function preview(form, tapped = false) {
  previewed = form.getAttribute("id");
  return redraw(tapped && form);
}

export function stopPreviewing(form) {
  if (previewed === form.getAttribute("id")) previewed = null;
}

function connect() {
  stream?.close();
  clearTimeout(retry);
  // A browser allows six connections to a host, so a tab that nobody is looking at holds none.
  if (!page.stream || document.hidden) return;
  stream = new EventSource(`${page.stream}&_had=${page.had}`);
  stream.onopen = () => {
    askTheTime();
    if (page.lost) say("Back in touch.");
    delete page.lost;
  };
  let pieces = [];
  stream.addEventListener("page", (event) => {
    // A number stands for the piece that had that place in the last update.
    pieces = JSON.parse(event.data).map((piece) => (typeof piece === "number" ? pieces[piece] : piece));
    page.had = "";
    if (previewedForm()) return redraw();
    asking++;
    show(pieces.join(""));
  });
  stream.addEventListener("gone", () => {
    document.dispatchEvent(new Event("page-gone"));
    location.assign(root.querySelector("nav a").href);
  });
  stream.addEventListener("revoked", leave);
  stream.onerror = () => {
    stream.close();
    retry = setTimeout(reconnect, 1000);
  };
}

function leave() {
  stream.close();
  // The GM may be revoking her own link, and is then on her way to the new one.
  if (!document.querySelector("form[aria-busy]")) location.reload();
}

async function reconnect() {
  const response = await redraw();
  if (response?.status === 403) return leave();
  if (!response?.ok) {
    page.lost = "yes";
    say("Out of touch with the table. Trying again…", true);
  }
  connect();
}

document.addEventListener("visibilitychange", connect);
addEventListener("pagehide", () => stream?.close());
addEventListener("pageshow", connect);
showTimes();
