// Enters real dice a face at a time. A fifth face starts the throw again.

const DICE = 4;

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-face]")) return;
  const input = target.parentNode.querySelector("input");
  const faces = input.value.replaceAll(" ", "");
  input.value = (faces.length < DICE ? faces : "") + target.dataset.face;
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
