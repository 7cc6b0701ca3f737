// The scripts need Safari 15.4, Firefox 104 or Chrome 97. Half of them running would redraw a page over typed words,
// so in an older browser this stops each script that imports it, and forms are sent the plain way.

if (!Array.prototype.findLast) throw new Error("This browser is too old for Kolvir's scripts.");

// Safari has it from 16.
HTMLFormElement.prototype.requestSubmit ??= function (button) {
  if (button) return button.click();
  const unseen = this.appendChild(Object.assign(document.createElement("button"), { hidden: true }));
  unseen.click();
  unseen.remove();
};
