// Keeps the page current: from the stream, or from a preview of the form being filled in.

import { morph } from "./morph.js";
import { setClock, showTimes } from "./times.js";

const page = document.body.dataset;
const root = document.getElementById("live");
let stream, retry, clearing;
let previewed = null;
let asking = 0;

export function say(words, stays = false) {
  const status = document.getElementById("status");
  status.textContent = words;
  clearTimeout(clearing);
  if (!stays) clearing = setTimeout(() => (status.textContent = ""), 2500);
}

const announced = () =>
  new Map([...root.querySelectorAll("[data-announce]")].map((n) => [n.id + n.textContent, n.textContent]));
const latestTelling = () => document.querySelector("#story > li")?.id;

function show(html) {
  const [heard, latest] = [announced(), latestTelling()];
  const errors = [...root.querySelectorAll("form > [role=alert]")].map((n) => [n.parentNode, n]);
  morph(root, html).forEach(rescue);
  for (const [form, error] of errors) if (form.isConnected && !error.isConnected) form.append(error);
  showTimes();
  if (latestTelling() !== latest) document.getElementById("story")?.parentNode.scrollTo(0, 0);
  announce([...announced()].filter(([key]) => !heard.has(key)).map(([, words]) => words));
}

const isPreviewing = () => previewed && document.getElementById(previewed);

function announce(news) {
  if (news.length) document.getElementById("announce").textContent = news.join(" ");
}

function rescue(words) {
  const card = Object.assign(document.createElement("aside"), { className: "card rescued" });
  const label = Object.assign(document.createElement("label"), {
    textContent: "The game moved on while you were typing this:",
  });
  const close = Object.assign(document.createElement("button"), { textContent: "Close" });
  label.append(Object.assign(document.createElement("textarea"), { value: words }));
  close.onclick = () => card.remove();
  card.append(label, close);
  document.body.append(card);
}

export async function redraw() {
  const mine = ++asking;
  const form = previewed && document.getElementById(previewed);
  const request = form ? { method: "POST", body: new URLSearchParams(new FormData(form)) } : {};
  const response = await fetch(page.here, request).catch(() => null);
  const text = response?.ok && (await response.text().catch(() => ""));
  if (!text || mine !== asking) return response;
  setClock(response);
  const drawn = new DOMParser().parseFromString(text, "text/html");
  page.had = form ? "" : drawn.body.dataset.had;
  show(drawn.getElementById("live").innerHTML);
  return response;
}

export function preview(form) {
  previewed = form?.getAttribute("id") ?? null;
  return redraw();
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
    if (page.lost) say("Back in touch.");
    delete page.lost;
  };
  let pieces = [];
  stream.addEventListener("page", (event) => {
    // A number stands for the piece that had that place in the last update.
    pieces = JSON.parse(event.data).map((piece) => (typeof piece === "number" ? pieces[piece] : piece));
    page.had = "";
    if (isPreviewing()) return redraw();
    asking++;
    show(pieces.join(""));
  });
  stream.addEventListener("gone", () => location.assign(root.querySelector("nav a").href));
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
if (document.querySelector("time[data-countdown]")) fetch("/").then(setClock, () => {});
