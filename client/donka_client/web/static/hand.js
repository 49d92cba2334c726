// The guest's cards: in one row, or in two where the screen is narrow.

import { cardInPlay } from "./cards.js";
import { html, last } from "./dom.js";
import { words } from "./language.js";

const MOST_IN_A_NARROW_ROW = 7;
const LONGEST_COST = 6;

const narrow = matchMedia(
  "(max-width: 539px), (max-width: 599px) and (min-height: 500px), (max-aspect-ratio: 4 / 5)",
);

export function hand(felt, usesKeys) {
  return html(
    "div.hand",
    { class: narrow.matches && "narrow", role: "group", "aria-label": words.hand },
    felt.hand.cards.map((name) => held(felt, name, usesKeys)),
  );
}

/** Only moves the cards that are on the page, which needs neither layout nor painting. */
export function liftCards(felt) {
  for (const { style, dataset } of document.querySelectorAll(".held")) {
    style.transform = lift(felt, dataset.card, false);
  }
}

const isRaised = ({ hand, passing }, name, usesKeys) =>
  usesKeys || passing ? hand.raised.includes(name) : hand.clicked === name;

/** A card rises with no transition, since the first frame of one shows the card where it was. */
function lift(felt, name, usesKeys) {
  if (felt.hand.leaving?.includes(name)) return "translateY(-40%)";
  return isRaised(felt, name, usesKeys) ? "translateY(-14.5%)" : "";
}

function held(felt, name, usesKeys) {
  const { hand } = felt;
  const { cards } = hand;
  const upper = upperRowLength(cards);
  const isUpper = cards.indexOf(name) < upper;
  const row = isUpper ? cards.slice(0, upper) : cards.slice(upper);
  const raised = isRaised(felt, name, usesKeys);
  const [isHinted, isNew] = [hand.hinted.includes(name), hand.received.includes(name)];
  const spellings = hand.costs[name] ?? [];
  const cost = spellings.find((each) => each.length <= LONGEST_COST) ?? last(spellings);
  const badge = cost ?? (isNew && words.new);
  const about = [isNew && words.new, isHinted && words.hinted, spellings[0]].filter(Boolean);
  const face = cardInPlay(name, hand.dimmed.includes(name) && "dimmed", isHinted && "better");
  const isLeaving = hand.leaving?.includes(name);
  return html(
    "button.held",
    {
      class: [
        isLeaving && "leaving",
        raised && "raised",
        upper && !isUpper && "lower",
        name === hand.cursor && usesKeys && "cursor",
      ],
      "data-key": name,
      "data-card": name,
      "data-handle": hand.click[name],
      "aria-label": words.cards[name],
      "aria-description": about.join(", ") || null,
      "aria-pressed": String(raised),
      // It can still be tapped, and the server then says why it may not be played.
      "aria-disabled": hand.dimmed.includes(name) && "true",
      style: {
        "--from-middle": row.indexOf(name) - (row.length - 1) / 2,
        "--gaps": Math.max(row.length - 1, 1),
        "--row": upper ? Number(isUpper) : 0.4,
        transform: lift(felt, name, usesKeys),
      },
    },
    face,
    badge &&
      !isLeaving &&
      html("span.badge.pill", { class: [isHinted && "better", !cost && "new"] }, badge),
  );
}

/** The two rows part between suits if they can, and otherwise in the middle. */
function upperRowLength(cards) {
  if (!narrow.matches || cards.length <= MOST_IN_A_NARROW_ROW) return 0;
  const half = Math.floor(cards.length / 2);
  const fits = (length) => Math.max(length, cards.length - length) <= MOST_IN_A_NARROW_ROW;
  const partsSuits = (length) => fits(length) && cards[length - 1][1] !== cards[length][1];
  return [half, half + 1, half - 1, half + 2, half - 2].find(partsSuits) ?? half;
}
