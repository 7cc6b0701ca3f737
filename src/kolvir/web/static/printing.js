// Keeps a print's progress current, and starts its download. Asking also tells the table that it is still wanted.

import { request } from "./request.js";

async function look() {
  const reply = await request(location.href);
  const main = reply.ok && new DOMParser().parseFromString(reply.text, "text/html").querySelector("main");
  if (main && !main.querySelector("#progress")) {
    document.querySelector("main").replaceWith(main);
    return main.querySelector("[data-at-once]")?.click();
  }
  if (reply.ours && !reply.ok && reply.status !== 429) return location.reload();
  if (main) {
    const [shown, words] = [document.getElementById("progress"), main.querySelector("#progress").textContent];
    // A screen reader would say it again.
    if (shown.textContent !== words) {
      shown.textContent = words;
      document.querySelector("progress").replaceWith(main.querySelector("progress"));
    }
  }
  setTimeout(look, 1000);
}

setTimeout(look, 1000);
