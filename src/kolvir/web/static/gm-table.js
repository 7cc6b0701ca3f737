// The GM's table.

import "./oldest.js";
import "./gm-box.js";
import "./gm-speakers.js";
import "./gm-drafts.js";
import { isSending } from "./edits.js";

let sent;

document.addEventListener("submit", ({ target }) => (sent = target));

// A form about a scene folds away once the table has taken it.
document.addEventListener("drawn", () => {
  if (!sent || isSending(sent)) return;
  if (!sent.querySelector("[role=alert]")) sent.closest("[data-folds]")?.removeAttribute("open");
  sent = null;
});

document.addEventListener("click", ({ target }) => {
  // What she does with a line brings her back to the talk as she had narrowed it.
  if (target.matches(".line .tools")) {
    const url = new URL(target.href);
    url.searchParams.set("_next", document.body.dataset.here);
    target.href = url;
  }
});
