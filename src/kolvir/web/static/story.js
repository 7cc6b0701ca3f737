// Keeps a reader's place in the story, brings earlier lines as they scroll, and notes how far they have read.
// The table draws only the latest lines. Those before them are kept here, in a list that a redrawing leaves alone.

import { button, element } from "./notices.js";
import { request } from "./request.js";
import { showTimes } from "./times.js";

const NEAR = 40;
const KEPT = 200;
// One who is further behind starts at the latest line, since years of lines would hang a phone.
const MOST_BEHIND = 300;
const REPORT_AFTER = 15_000;
const older = element("ol", { className: "lines" });
const toLatest = button("Latest ↓", () => showLatest());
toLatest.className = "small primary to-latest";
for (const made of [older, toLatest]) made.dataset.note = "story";

const scroller = () => document.getElementById("story-scroller");
const drawnLines = () => [...(document.getElementById("story")?.children ?? [])];
const allLines = () => [...older.children, ...drawnLines()];
const count = (name) => Number(scroller()?.dataset[name] ?? 0);
// It is laid out from its end, where `scrollTop` is 0.
const isAtEnd = () => scroller().scrollTop > -NEAR;
const isNews = (line) => line.value > read && !line.matches(".own, .corrected");

let read = count("seen");
let before, firstUnread, reporting;
let [loading, isWhole, isPlaced] = [null, false, false];

export function showLatest() {
  scroller()?.scrollTo(0, 0);
}

// Says whether the mark was there. A browser may refuse its storage.
function swapMark(mark) {
  try {
    const was = sessionStorage.getItem("acted");
    sessionStorage.setItem("acted", mark);
    return Boolean(was);
  } catch {
    return false;
  }
}

// One who acts on another page comes back for the result, whatever they have left unread.
export const openNextAtLatest = () => swapMark("yes");

// Returns what puts the lines now in sight back where they are.
function holdPlace() {
  if (isAtEnd()) return showLatest;
  const { top } = scroller().getBoundingClientRect();
  const tops = allLines().map((line) => [line.id, line.getBoundingClientRect()]).filter(([, box]) => box.bottom > top);
  return () => {
    const [id, was] = tops.find(([id]) => document.getElementById(id)) ?? [];
    if (id) scroller().scrollTop += document.getElementById(id).getBoundingClientRect().bottom - was.bottom;
  };
}

function decorate() {
  const story = document.getElementById("story");
  if (older.children.length && older.nextSibling !== story) story.before(older);
  document.getElementById("earlier")?.toggleAttribute("hidden", isWhole);
  document.getElementById(firstUnread)?.classList.add("first-unread");
  // What was announced once is not news when it comes back from the past.
  for (const words of older.querySelectorAll("[data-announce]")) delete words.dataset.announce;
}

async function fetchLines(wanted) {
  const link = document.getElementById("earlier");
  if (!link) return older.replaceChildren();
  const url = new URL(link.href);
  url.search = new URL(document.body.dataset.here, location).search;
  url.searchParams.set("lines", wanted);
  const { text = "" } = await request(url);
  const page = new DOMParser().parseFromString(text, "text/html");
  const lines = [...page.querySelectorAll("#story > li")];
  const drawn = new Set(drawnLines().map((line) => line.id));
  const overlap = lines.findIndex((line) => drawn.has(line.id));
  if (overlap < 0) return;
  const putBack = holdPlace();
  older.replaceChildren(...lines.slice(0, overlap));
  isWhole = !page.getElementById("earlier");
  decorate();
  showTimes();
  putBack();
  return true;
}

// One at a time, so that an early answer cannot replace a later one.
function load(wanted) {
  const mine = Promise.resolve(loading).then(() => fetchLines(wanted));
  loading = mine;
  return mine.finally(() => loading === mine && (loading = null));
}

const loadEarlier = () => !isWhole && document.getElementById("earlier") && load(allLines().length * 2);

function report() {
  clearTimeout(reporting);
  reporting = null;
  if (!scroller()?.dataset.seen || read <= count("seen")) return;
  const request = { method: "POST", body: new URLSearchParams({ number: read }), headers: { "X-Kolvir": "1" }, keepalive: true };
  fetch(`${document.body.dataset.seat}/seen`, request).catch(() => null);
}

function noteReading() {
  const box = scroller();
  if (!box?.offsetHeight || !isPlaced) return;
  if (!document.hidden) {
    const { bottom } = box.getBoundingClientRect();
    const passed = allLines().filter((line) => !line.matches(".corrected") && line.getBoundingClientRect().top < bottom);
    read = Math.max(read, isAtEnd() ? count("last") : (passed.at(-1)?.value ?? 0));
    // Each report is a write that wakes the table, so they are few.
    reporting ??= setTimeout(report, REPORT_AFTER);
  }
  const news = allLines().filter(isNews).length;
  toLatest.textContent = news && box.dataset.seen ? `${news} new ↓` : "Latest ↓";
  if (isAtEnd()) toLatest.remove();
  // Not in the scroller itself: WebKit lets nothing stick in one that is laid out from its end.
  else if (!toLatest.isConnected) box.firstElementChild.append(toLatest);
}

async function openAtFirstUnread() {
  isPlaced = false;
  const behind = count("last") - read;
  if (count("unread") && behind <= MOST_BEHIND) {
    if (allLines()[0]?.value > read + 1) await load(behind + 1);
    document.querySelector(".first-unread")?.classList.remove("first-unread");
    const line = allLines().find(isNews);
    firstUnread = line?.id;
    decorate();
    if (line) scroller().scrollTop += line.getBoundingClientRect().top - scroller().getBoundingClientRect().top;
  }
  isPlaced = true;
  noteReading();
}

document.addEventListener("drawing", () => {
  before = scroller() && { lines: drawnLines(), last: count("last"), putBack: holdPlace(), wasAtEnd: isAtEnd() };
});

document.addEventListener("drawn", () => {
  if (!before || !scroller()) return;
  const { lines, last, putBack, wasAtEnd } = before;
  before = null;
  const arrived = drawnLines().filter((line) => line.value > last).length;
  const stayed = lines.findIndex((line) => line.isConnected);
  if (document.getElementById("earlier") && count("last") > last) older.append(...lines.slice(0, stayed < 0 ? undefined : stayed));
  for (const line of [...older.children]) if (document.querySelector(`#story > #${line.id}`)) line.remove();
  if (wasAtEnd && older.children.length > KEPT) {
    older.replaceChildren();
    isWhole = false;
  }
  // A number with no line of its own is a line taken back, or one that went by unseen.
  if (count("last") - last > arrived && older.children.length) {
    load(allLines().length + Math.min(count("last") - last, MOST_BEHIND));
  }
  decorate();
  putBack();
  if (wasAtEnd && count("last") - last > 5 && count("unread")) openAtFirstUnread();
  else noteReading();
});

document.addEventListener("scroll", ({ target }) => {
  if (target !== scroller()) return;
  noteReading();
  if (isPlaced && !loading && target.scrollHeight + target.scrollTop < 2 * target.clientHeight) loadEarlier();
}, { capture: true, passive: true });

document.addEventListener("click", (event) => {
  if (!event.target.matches("#story-scroller #earlier")) return;
  event.preventDefault();
  loadEarlier();
});

document.addEventListener("visibilitychange", () => (document.hidden ? report() : scroller() && isAtEnd() && openAtFirstUnread()));
addEventListener("pagehide", report);
isPlaced = swapMark("");
if (isPlaced) noteReading();
else if (scroller()) openAtFirstUnread();
