// The phrases that donka-web hands the script, and text with cards in it.

import { html, svg } from "./dom.js";
import catalogues from "./words.js";

export let words = catalogues[document.documentElement.lang];

export function setLanguage(language) {
  // Setting the language, even to what it was, makes the browser style the whole page again.
  if (document.documentElement.lang !== language) document.documentElement.lang = language;
  words = catalogues[language];
}

function sign({ card, suit = card[1] }) {
  const use = svg("use", { href: `#suit-${suit}` });
  const name = card ? words.cards[card] : words.suits[suit];
  return html(
    "span",
    { class: ["sign", `of-${suit}`], role: "img", "aria-label": name },
    card?.[0].replace("T", "10"),
    svg("svg", { class: "suit", viewBox: "0 0 100 100", "aria-hidden": "true" }, use),
  );
}

const isWords = (piece) => typeof piece === "string";

/** Draws text as text.py sends it: a string, a list of pieces, or a cell's `cards`. */
export function rich(text) {
  if (!text.cards) return [text].flat().map((piece) => (isWords(piece) ? piece : sign(piece)));
  const cards = text.cards.map((card) => sign({ card }));
  return html("span", { class: "small-cards" }, cards);
}

/** Puts the same text into words alone, for an attribute. */
export function plain(text) {
  const name = ({ card, suit }) => words.cards[card] ?? words.suits[suit];
  return [text]
    .flat()
    .map((piece) => (isWords(piece) ? piece : name(piece)))
    .join("");
}

/** The name and the time are separate, so that only the name is cut when room is short. */
export function clock({ text, tone }) {
  const parts = plain(text)
    .split(/(?=\b\d+:\d\d$)/)
    .map((part) => html("span", {}, part));
  return html("p", { class: ["clock", tone] }, parts);
}
