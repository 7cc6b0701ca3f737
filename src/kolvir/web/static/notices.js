// What the scripts themselves say on a page.

let clearing;

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (words, onclick) => element("button", { type: "button", className: "small", onclick }, words);

export function alert(words, className = "") {
  const made = element("p", { className }, words);
  made.setAttribute("role", "alert");
  return made;
}

// A line within a form, which a redrawing leaves in place.
export function note(kind, ...children) {
  const made = element("div", { className: `note ${kind}` }, ...children);
  made.dataset.note = kind;
  return made;
}

export const noteIn = (form, kind) => form.querySelector(`:scope > [data-note=${kind}]`);

export function say(words, stays = false) {
  const status = document.getElementById("status");
  status.textContent = words;
  // Below the menus, whose height depends on the seat and the screen.
  const menus = document.getElementById("scene-bar") ?? document.querySelector("header");
  // An iPhone's keyboard pushes the top of the page out of sight.
  status.style.top = `${Math.max(visualViewport.offsetTop, menus?.getBoundingClientRect().bottom ?? 0) + 6}px`;
  clearTimeout(clearing);
  if (!stays) clearing = setTimeout(() => (status.textContent = ""), 2500);
}

export function unsay(words) {
  const status = document.getElementById("status");
  if (status.textContent === words) status.textContent = "";
}

export function unfold(node) {
  for (let fold = node.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
}
