// Draws text that has cards in it, and the clock.
// Suits are pictures, because iOS makes emoji of their signs.

import { html, svg } from "./dom.js";
import { words } from "./language.js";

const SIGN = /((?:10|[2-9JQKA])?[♣♦♥♠])/g;
const SUITS = { "♣": "C", "♦": "D", "♥": "H", "♠": "S" };

/** Turns "10♥" into "TH", and "♥" into "H". */
const nameOf = (typed) => typed.slice(0, -1).replace("10", "T") + SUITS[typed.slice(-1)];
const inWords = (name) => words.cards[name] ?? words.suits[name];

function sign(name) {
  const use = svg("use", { href: `#suit-${name.slice(-1)}` });
  return html(
    "span.sign",
    { class: `of-${name.slice(-1)}`, role: "img", "aria-label": inWords(name) },
    name.slice(0, -1).replace("T", "10"),
    svg("svg.suit", { viewBox: "0 0 100 100", "aria-hidden": "true" }, use),
  );
}

/** Draws a string, or the `cards` of a grid's cell. */
export function rich(text) {
  if (text.cards) return html("span.small-cards", text.cards.map(sign));
  return text.split(SIGN).map((piece, at) => (at % 2 ? sign(nameOf(piece)) : piece));
}

/** Puts the same text into words alone, for an attribute. */
export const plain = (text) => text.replace(SIGN, (typed) => inWords(nameOf(typed)));

/** The name and the time are separate, so that only the name is cut when room is short. */
export function clock({ text, tone }) {
  const parts = text.split(/(?=\b\d+:\d\d$)/).map((part) => html("span.brief", part));
  return html("p.clock.pill", { class: tone }, parts);
}
