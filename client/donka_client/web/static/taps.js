// Makes taps quick on cards, and safe on buttons.

const shield = document.getElementById("shield");
const ANSWERED_WITHIN = 1000;
const SHIELDED_FOR = 350;
const FURTHEST_SLIP = 24;

let lastTap = null;
let timer = 0;

/** A tap from a keyboard or a screen reader has no `detail`, and no place on the screen. */
export function noteTap({ clientX: x, clientY: y, detail }, button) {
  lastTap = detail ? { x, y, button, at: performance.now() } : null;
}

/** Call this after each drawing. The second half of a double tap then lands on the shield. */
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

/** Acts as the finger lifts, since a slow phone takes 20 ms more to make a click of that. */
export function onCardTouched(act) {
  let start = null;
  addEventListener("touchstart", ({ changedTouches }) => (start = changedTouches[0]));
  addEventListener("touchend", (event) => {
    const { clientX, clientY } = event.changedTouches[0];
    if (!event.target.matches(".held") || !event.cancelable) return;
    event.preventDefault();
    if (Math.hypot(clientX - start.clientX, clientY - start.clientY) < FURTHEST_SLIP) act(event);
  });
}
