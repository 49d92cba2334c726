// Draws a card from the pictures in deck.svg.

import { html, svg } from "./dom.js";
import { words } from "./language.js";

// For each rank: how many pips a side column has, and how far down the middle column's pips are.
const PIPS = {
  2: [0, [0, 1]],
  3: [0, [0, 1 / 2, 1]],
  4: [2, []],
  5: [2, [1 / 2]],
  6: [3, []],
  7: [3, [1 / 4]],
  8: [3, [1 / 4, 3 / 4]],
  9: [4, [1 / 2]],
  T: [4, [1 / 6, 5 / 6]],
};
const UPSIDE_DOWN = "rotate(180 50 70)";

const drawn = new Map();

/** Where this matches, the cards in play are large enough for their classic faces. */
const roomy = matchMedia("(min-width: 700px) and (min-height: 620px)");

/** A face is drawn once, beside the deck's pictures, and each card that shows it refers to it. */
function withFace(face, name, classes) {
  const id = `${face.name}-${name}`;
  if (!drawn.has(id)) {
    document.querySelector(".pictures").append(svg("defs", svg("g", { id }, face(...name))));
    const box = { viewBox: "0 0 100 140", "aria-hidden": "true" };
    drawn.set(id, svg("svg", box, svg("use", { href: `#${id}` })));
  }
  const all = ["card", `of-${name[1]}`, `is-${name}`, ...classes];
  return html("span", { class: all }, drawn.get(id).cloneNode(true));
}

export const boldCard = (name, ...classes) => withFace(boldFace, name, classes);
export const classicCard = (name, ...classes) => withFace(classicFace, name, classes);
export const cardInPlay = (...all) => (roomy.matches ? classicCard : boldCard)(...all);

/** Names a card that is not inside a button with its name. */
export function named(draw, name, ...classes) {
  const element = draw(name, ...classes);
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", words.cards[name]);
  return element;
}

const isCourt = (rank) => "JQK".includes(rank);

const placed = (id, x, y, scale, kind) =>
  svg("use", { href: `#${id}`, class: kind, transform: `translate(${x} ${y}) scale(${scale})` });

function pip(suit, x, y, size, isUpsideDown = false) {
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  const transform = isUpsideDown && `rotate(180 ${x} ${y})`;
  return svg("use", { href: `#suit-${suit}`, ...box, transform });
}

function boldFace(rank, suit) {
  return [
    placed(`rank-${rank}`, 9, 9, 1.25, "rank"),
    pip(suit, 21.5, 63, 27),
    isCourt(rank) ? placed(`figure-${rank}`, 17, 58.5, 1.36, "figure") : pip(suit, 63, 101, 56),
  ];
}

function classicFace(rank, suit) {
  const corner = () => [placed(`rank-${rank}`, 5.5, 7, 0.68, "rank"), pip(suit, 12.3, 37, 15)];
  const twice = (half) => [half(), svg("g", { transform: UPSIDE_DOWN }, half())];
  let middle = pip(suit, 50, 70, 48);
  if (isCourt(rank)) {
    middle = [
      svg("rect.frame", { x: 23, y: 13, width: 54, height: 114, rx: 3 }),
      twice(() => placed(`figure-${rank}`, 23, 16, 0.9, "figure")),
    ];
  } else if (rank in PIPS) {
    const [count, centre] = PIPS[rank];
    const sides = Array.from({ length: count }, (_, at) => at / (count - 1));
    const column = (x, rows) => rows.map((row) => pip(suit, x, 29 + 82 * row, 19, row > 1 / 2));
    middle = [column(35, sides), column(50, centre), column(65, sides)];
  }
  return [twice(corner), middle];
}
