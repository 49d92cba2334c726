// The phrases that donka-web hands the script, and text with cards in it.

import { html, svg } from "./dom.js";
import catalogues from "./words.js";

export let words = catalogues[document.documentElement.lang];

export function setLanguage(language) {
  // Setting it, even to what it was, has the whole page styled again.
  if (document.documentElement.lang !== language) document.documentElement.lang = language;
  words = catalogues[language];
}

const SUITS = { "♣": "C", "♦": "D", "♥": "H", "♠": "S" };
const SIGN = /((?:10|[2-9JQKA])?[♣♦♥♠])/;

function suitSign(suit) {
  const use = svg("use", { href: `#suit-${suit}` });
  return svg("svg", { class: "suit", viewBox: "0 0 100 100", "aria-hidden": "true" }, use);
}

/** Suits are drawn, since iOS would make emoji of them, and cards are named for screen readers. */
export function signedCard(rank, sign) {
  const suit = SUITS[sign];
  const name = rank ? words.cards[rank.replace("10", "T") + suit] : words.suits[suit];
  const attributes = { class: ["sign", `of-${suit}`], role: "img", "aria-label": name };
  return html("span", attributes, rank, suitSign(suit));
}

export const rich = (text) =>
  text
    .split(SIGN)
    .map((part, index) => (index % 2 ? signedCard(part.slice(0, -1), part.at(-1)) : part));

/** In too little room the name gives way, and not the time. */
export function clock({ text, tone }) {
  const parts = text.split(/(?=\b\d+:\d\d$)/).map((part) => html("span", {}, part));
  return html("p", { class: ["clock", tone] }, parts);
}
