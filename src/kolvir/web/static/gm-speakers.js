// In a cast of hundreds, typing a name makes its speaker's button, so that the box keeps its words and its hearers.

import { element } from "./notices.js";
import { matching, OFFERED } from "./pickers.js";

const field = element("input", { type: "search", placeholder: "Someone else…", autocomplete: "off" });
field.setAttribute("aria-label", "Find another speaker");
field.setAttribute("form", "");
const offers = element("span", {});
const finder = element("span", { className: "speaker-finder" }, field, offers);
finder.dataset.note = "speaker-finder";

function buttonFor(chip) {
  const made = element("button", { className: "small", name: "who", value: chip.control.value }, chip.textContent);
  made.setAttribute("formaction", `${document.body.dataset.seat}/do/speak-as`);
  return made;
}

field.oninput = (event) => {
  event.stopPropagation();
  const typed = field.value.trim();
  const found = typed ? matching(document.getElementById("tell-only"), typed).slice(0, OFFERED) : [];
  offers.replaceChildren(...(typed && !found.length ? [element("small", {}, "Nothing matches.")] : found.map(buttonFor)));
};

function place() {
  const link = document.getElementById("other-speaker");
  if (!link) finder.remove();
  else if (!finder.isConnected) link.parentNode.prepend(finder);
}

document.addEventListener("drawn", place);
place();
