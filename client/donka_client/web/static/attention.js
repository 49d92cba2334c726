// Reaches the guest by other means than the drawing: title, sound, screen reader, files.

import { html } from "./dom.js";
import { words } from "./text.js";

const LINES_KEPT = 12;
const VIBRATION = [60, 60, 60];
const NOTES = [659.25, 880];

export function setTitle(isMyTurn) {
  const title = isMyTurn ? `${words.yourTurn} - ${words.donka}` : words.donka;
  if (document.title !== title) document.title = title;
}

export function announce(lines) {
  const log = document.getElementById("said");
  log.append(...lines.map((line) => html("p", {}, line)));
  while (log.children.length > LINES_KEPT) log.firstChild.remove();
}

// A browser allows sound and vibration only after a touch or a key, and iOS forgets that on locking.
let audio = null;
for (const gesture of ["click", "touchend", "keydown"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

export function chime() {
  if (audio) navigator.vibrate?.(VIBRATION);
  if (audio?.state !== "running") return;
  NOTES.forEach((frequency, index) => {
    const start = audio.currentTime + 0.09 * index;
    const tone = new OscillatorNode(audio, { frequency });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setTargetAtTime(0.07, start, 0.005);
    loudness.gain.setTargetAtTime(0, start + 0.03, 0.09);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.7);
  });
}

/** A page that came by plain HTTP has no clipboard API, but may still copy what is selected. */
export function copy(button) {
  const field = button.previousElementSibling;
  field.select();
  field.setSelectionRange(0, field.value.length); // iOS selects nothing otherwise
  if (!document.execCommand("copy")) return;
  button.textContent = words.copied;
  announce([words.copied]);
}

let links = [];

/** Returns links to the files too, since a phone may let a page start only one download. */
export function download(files) {
  for (const { href } of links) URL.revokeObjectURL(href);
  links = Object.entries(files).map(([name, text]) => {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    return { href, download: name };
  });
  for (const link of links) html("a", link).click();
  return links;
}
