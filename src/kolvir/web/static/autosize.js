// Makes every text box as tall as its words, so that none is accepted or sent unseen.

const fitted = new WeakMap();

function fitAll() {
  const shapeOf = (box) => `${box.offsetWidth} ${box.value}`;
  const boxes = [...document.querySelectorAll("textarea")].filter((box) => box.offsetWidth && fitted.get(box) !== shapeOf(box));
  for (const box of boxes) {
    // Its parent holds its place while it is measured, or the page would scroll.
    const around = box.parentNode.style;
    around.minHeight = `${box.parentNode.offsetHeight}px`;
    Object.assign(box.style, { height: 0, overflowY: "hidden" });
    box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
    around.minHeight = "";
    fitted.set(box, shapeOf(box));
  }
}

// `toggle` does not bubble, and the others are taken last so that every change is in by then.
document.addEventListener("toggle", fitAll, { capture: true });
for (const event of ["input", "drawn", "resize", "load"]) addEventListener(event, fitAll);
fitAll();
