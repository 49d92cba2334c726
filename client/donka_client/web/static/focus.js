// Puts the focus and the scrolling where they belong when something new has been drawn.

import { unshownLines } from "./outbox.js";

let shown = null;
let shownChat = null;

export function settleFocus({ frame, panel, usesKeys }) {
  const now = `${frame?.key} ${panel}`;
  if (now === shown) return;
  shown = now;
  const page = frame?.cover ?? frame?.base;
  const sheet = document.querySelector(frame?.arrived && frame.cover ? ".cover .sheet" : ".sheet");
  const content = sheet?.querySelector(".content");
  if (content) content.scrollTop = page?.from_end ? content.scrollHeight : 0;

  const field = document.querySelector(panel ? `[data-panel=${panel}] input` : ".prompt input");
  if (field) {
    field.focus();
    if (!panel) field.select();
  } else if (sheet && !isInUse(sheet, page)) {
    const usual = usesKeys && sheet.querySelector("[data-default]");
    (usual || sheet).focus({ preventScroll: true });
  }
}

/** The focus stays on the button that steps through a review, and in a field being typed in. */
function isInUse(sheet, page) {
  const focused = document.activeElement;
  return focused.matches("input") || (page?.step && sheet.contains(focused));
}

/** Calls `draw`. A row that it moves up or down a list would otherwise lose the focus. */
export function keepingFocus(draw) {
  const focused = document.activeElement;
  draw();
  if (document.activeElement === document.body) focused.focus({ preventScroll: true });
}

/** Calls `draw`. The chat then shows its latest line, unless the guest is reading earlier ones. */
export function keepingChatInPlace({ frame, panel }, draw) {
  const before = shownChat;
  const feed = document.querySelector(".feed");
  shownChat = { lines: frame?.feed, unsent: frame && unshownLines(frame).length, panel };
  const isNew = before?.lines !== shownChat.lines || before?.unsent !== shownChat.unsent;
  const wasAtEnd = isNew && feed && feed.scrollHeight - feed.scrollTop - feed.clientHeight < 40;
  draw();
  const drawn = document.querySelector(".feed");
  if (drawn && (wasAtEnd || drawn !== feed || before.panel !== panel)) {
    drawn.scrollTop = drawn.scrollHeight;
  }
}
