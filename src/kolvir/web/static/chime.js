// Two soft notes. They are off until someone switches them on, and this device remembers that.

import { attempt } from "./storage.js";

const NOTES = [659, 988];
let audio;

const isOn = () => attempt(() => localStorage.getItem("chime")) === "on";

// A browser lets a page make sound only once someone has touched it.
function wake() {
  if (!isOn()) return;
  audio ??= new AudioContext();
  audio.resume();
}

export function chime() {
  wake();
  // Notes given to a sleeping context would all sound at the next tap.
  if (isOn() && (audio.state === "running" || navigator.userActivation?.hasBeenActive)) NOTES.forEach(play);
}

function play(frequency, place) {
  const start = audio.currentTime + place * 0.14;
  const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
  volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.2, start + 0.01).exponentialRampToValueAtTime(0.001, start + 0.7);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + 0.7);
}

function showSwitch() {
  for (const button of document.querySelectorAll("[data-chime-switch]")) {
    button.hidden = document.body.matches(".projector");
    button.setAttribute("aria-pressed", isOn());
  }
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-chime-switch]")) return wake();
  attempt(() => localStorage.setItem("chime", isOn() ? "off" : "on"));
  showSwitch();
  chime();
});
document.addEventListener("keydown", wake);
document.addEventListener("drawn", showSwitch);
addEventListener("storage", showSwitch);
showSwitch();
