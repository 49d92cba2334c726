// Keeps the second half of a double tap from landing on whatever has replaced the button.

const shield = document.getElementById("shield");
const ANSWERED_WITHIN = 1000;
const SHIELDED_FOR = 350;

let lastTap = null;
let timer = 0;

/** A tap from a keyboard or a screen reader has no `detail`, and no place on the screen. */
export function noteTap({ clientX: x, clientY: y, detail }, button) {
  lastTap = detail ? { x, y, button, at: performance.now() } : null;
}

/** Call this after each drawing. */
export function shieldIfReplaced() {
  if (!lastTap || performance.now() - lastTap.at > ANSWERED_WITHIN) return;
  const { x, y, button } = lastTap;
  if (button.contains(document.elementFromPoint(x, y))) return;
  lastTap = null;
  Object.assign(shield.style, { left: `${x}px`, top: `${y}px` });
  shield.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (shield.hidden = true), SHIELDED_FOR);
}
