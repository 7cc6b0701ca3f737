// Keeps the page current: from the stream, or from a preview of the form being filled in.

import { morph } from "./morph.js";
import { setClock, showTimes } from "./times.js";

const page = document.body.dataset;
const root = document.getElementById("live");
let stream, retry, clearing;
let previewed = null;
let asking = 0;
let fetching = 0;

export function say(words, stays = false) {
  const status = document.getElementById("status");
  status.textContent = words;
  clearTimeout(clearing);
  if (!stays) clearing = setTimeout(() => (status.textContent = ""), 2500);
}

function show(html) {
  const heard = new Set([...root.querySelectorAll("[data-announce]")].map((n) => n.textContent));
  const errors = [...root.querySelectorAll("form > [role=alert]")].map((n) => [n.parentNode, n]);
  morph(root, html).forEach(rescue);
  for (const [form, error] of errors) if (form.isConnected && !error.isConnected) form.append(error);
  showTimes();
  const news = [...root.querySelectorAll("[data-announce]")].map((node) => node.textContent);
  announce(news.filter((words) => !heard.has(words)));
}

function addToStory(html) {
  const items = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  // A redraw may have brought them already.
  const news = [...items.children].filter((item) => !document.getElementById(item.id));
  const story = document.getElementById("story");
  story.prepend(...news);
  if (news.length) story.parentNode.scrollTop = 0;
  showTimes();
  announce(news.map((item) => item.firstElementChild.textContent));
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
  fetching++;
  const response = await fetch(page.here, request).catch(() => null);
  const text = response?.ok && (await response.text().catch(() => ""));
  fetching--;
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
  stream.addEventListener("page", (event) => {
    if (isPreviewing()) return redraw();
    asking++;
    page.had = event.lastEventId;
    show(JSON.parse(event.data));
  });
  stream.addEventListener("told", (event) => {
    const { told, heading, page: rest } = JSON.parse(event.data);
    page.had = "";
    if (!document.getElementById("story") || fetching || (rest && isPreviewing())) return redraw();
    if (rest) show(rest);
    else morph(document.getElementById("story-heading"), heading);
    addToStory(told);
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
