// The search box that every page can open. Without this script, its link leads to a plain page.

import "./oldest.js";
import { request } from "./request.js";
import { showTimes } from "./times.js";

const PAUSE = 120;
const finder = document.getElementById("finder");
const resultsOf = (form) => document.getElementById(form.dataset.finds);
let typing;
let asking;

// Says whether what it shows answers the words that are now in the box.
async function find(form) {
  clearTimeout(typing);
  asking?.abort();
  const { signal } = (asking = new AbortController());
  const { text = "" } = await request(`${form.action}?${new URLSearchParams(new FormData(form))}`, { signal });
  if (signal.aborted) return false;
  const found = new DOMParser().parseFromString(text, "text/html").getElementById("found-here");
  resultsOf(form).replaceChildren(...(found?.childNodes ?? ["The table did not answer. Try again."]));
  showTimes();
  document.getElementById("found-count").textContent = `${resultsOf(form).querySelectorAll("li").length} found.`;
  return true;
}

function close() {
  clearTimeout(typing);
  asking?.abort();
  finder.close();
  // The browser leaves the focus in the closed box for a moment, where it would swallow a key.
  if (finder.contains(document.activeElement)) document.activeElement.blur();
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("[data-opens-finder]")) {
    event.preventDefault();
    finder.showModal();
    finder.querySelector("input").select();
    if (finder.querySelector("input").value) find(finder.querySelector("form"));
  } else if (target.closest("#finder [data-close], #finder a")) {
    close();
  }
});

document.addEventListener("input", ({ target }) => {
  if (!target.form?.dataset.finds) return;
  clearTimeout(typing);
  typing = setTimeout(() => find(target.form), PAUSE);
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.finds) return;
  event.preventDefault();
  if (await find(form)) resultsOf(form).querySelector("a")?.click();
});

finder.addEventListener("keydown", (event) => {
  // The page's own shortcuts must not act behind the box.
  event.stopPropagation();
  if (event.key === "Escape") return close();
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [...finder.querySelectorAll("input, a")];
  stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
});
