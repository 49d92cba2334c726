// Puts the focus, and the scrolling, where they belong when something new has been drawn.

let shown = null;
let lastNews = null;

export function settleFocus({ frame, panel, usesKeys }) {
  const news = JSON.stringify([frame?.feed.length, frame?.feed.at(-1), frame?.base.social, panel]);
  if (news !== lastNews) toEnd(document.querySelector(".feed"));
  lastNews = news;

  const now = `${frame?.key} ${panel}`;
  if (now === shown) return;
  shown = now;
  const page = frame?.cover ?? frame?.base;
  const sheet = document.querySelector(frame?.arrived && frame.cover ? ".cover .sheet" : ".sheet");
  const content = sheet?.querySelector(".content");
  if (content) content.scrollTop = page?.fromEnd ? content.scrollHeight : 0;

  const field = document.querySelector(panel ? `[data-panel=${panel}] input` : ".prompt input");
  if (field) {
    field.focus();
    if (!panel) field.select();
  } else if (sheet && !isInUse(sheet, page)) {
    const usual = usesKeys && sheet.querySelector("[data-default]");
    (usual || sheet).focus({ preventScroll: true });
  }
}

/** Stepping through a review keeps the focus on the button that steps, and a chat is not cut off. */
function isInUse(sheet, page) {
  const focused = document.activeElement;
  return focused.matches("input") || (page?.step && sheet.contains(focused));
}

function toEnd(element) {
  if (element) element.scrollTop = element.scrollHeight;
}
