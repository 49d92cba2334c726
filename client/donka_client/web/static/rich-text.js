// Draws text that has cards in it, and the clock.

import { html, svg } from "./dom.js";
import { words } from "./language.js";

const isWords = (piece) => typeof piece === "string";
const nameOf = ({ card, suit }) => words.cards[card] ?? words.suits[suit];

function sign({ card, suit = card[1] }) {
  const use = svg("use", { href: `#suit-${suit}` });
  return html(
    "span.sign",
    { class: `of-${suit}`, role: "img", "aria-label": nameOf({ card, suit }) },
    card?.[0].replace("T", "10"),
    svg("svg.suit", { viewBox: "0 0 100 100", "aria-hidden": "true" }, use),
  );
}

/** Draws text as page_data.py sends it: a string, a list of pieces, or a cell's `cards`. */
export function rich(text) {
  if (!text.cards) return [text].flat().map((piece) => (isWords(piece) ? piece : sign(piece)));
  const cards = text.cards.map((card) => sign({ card }));
  return html("span.small-cards", cards);
}

/** Puts the same text into words alone, for an attribute. */
export function plain(text) {
  const pieces = [text].flat();
  return pieces.map((piece) => (isWords(piece) ? piece : nameOf(piece))).join("");
}

/** The name and the time are separate, so that only the name is cut when room is short. */
export function clock({ text, tone }) {
  const parts = plain(text)
    .split(/(?=\b\d+:\d\d$)/)
    .map((part) => html("span.brief", part));
  return html("p.clock.pill", { class: tone }, parts);
}
