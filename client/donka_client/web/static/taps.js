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

/** Acts as the finger lands. What `isFinal` waits until it lifts, so that a swipe plays no card. */
export function onCardTouched(act, isFinal) {
  let waiting = null;
  addEventListener("touchstart", (event) => {
    if (!event.target.matches(".held")) return;
    waiting = isFinal(event.target.dataset.card) && event.changedTouches[0];
    if (!waiting) act(event);
  });
  addEventListener("touchend", (event) => {
    if (!event.target.matches(".held") || !event.cancelable) return;
    event.preventDefault(); // or a click would follow
    const { clientX, clientY, identifier } = event.changedTouches[0];
    if (!waiting || identifier !== waiting.identifier) return;
    const slip = Math.hypot(clientX - waiting.clientX, clientY - waiting.clientY);
    waiting = null;
    if (slip < FURTHEST_SLIP) act(event);
  });
}
