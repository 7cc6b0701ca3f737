// Makes the projector's type smaller until all of its page is on the screen.

const SMALLEST = 12;
const STEP = 0.04;
const root = document.documentElement;

function fit() {
  const talk = document.querySelector(".wall-talk");
  const lines = [...(talk?.querySelectorAll("li") ?? [])];
  // The story's own page is long, and is meant to be scrolled.
  const wanted = document.querySelector(".wall, .wall-wide");
  for (let scale = 1; ; scale -= STEP) {
    root.style.setProperty("--fit", scale);
    root.style.setProperty("--latest", `${lines.at(-1)?.offsetHeight ?? 0}px`);
    if (!wanted || root.scrollHeight <= innerHeight || parseFloat(getComputedStyle(root).fontSize) <= SMALLEST) break;
  }
  const top = talk?.getBoundingClientRect().top;
  for (const line of lines) line.classList.toggle("cut", line.getBoundingClientRect().top < top - 1);
}

document.addEventListener("drawn", fit);
addEventListener("resize", fit);
addEventListener("load", fit);
