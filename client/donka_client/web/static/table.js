// The table during a deal: four places round a trick, the line that says what is due, and the hand.

import { cardInPlay, named } from "./cards.js";
import { html, icon } from "./dom.js";
import { hand } from "./hand.js";
import { words } from "./language.js";
import { offerButton, optionButton } from "./options.js";
import { place } from "./places.js";
import { clock, rich } from "./rich-text.js";

// For each side, clockwise from the guest's, this is which way its card lies from the middle.
const OFFSETS = [
  { "--x": 0, "--y": 1 },
  { "--x": -1, "--y": 0 },
  { "--x": 0, "--y": -1 },
  { "--x": 1, "--y": 0 },
];

export function table(page, { frame, usesKeys }, notice) {
  const { felt } = page;
  const hint = frame.tools.hint && { ...frame.tools.hint, icon: "bulb" };
  const undo = frame.tools.undo && { ...frame.tools.undo, icon: "undo", label: words.undo };
  const aids = [undo, page.offers.find(({ role }) => role === "aid") ?? hint].filter(Boolean);
  return html(
    "main.table",
    { class: felt.is_my_turn && "my-turn" },
    html(
      "div.arena",
      felt.moon.length > 0 && moon(felt.moon),
      html("div.cloth"),
      recalled("last", felt.last_label, felt.last_trick),
      felt.places.map((each, side) => place(each, side, !side && !felt.is_watching && frame.name)),
      felt.passing ? passing(felt) : trick(felt),
      page.clock && clock(page.clock),
      aids.length > 0 && html("div.aids.across", aids.map(aid)),
    ),
    dock(page, whatToSay(page, notice, usesKeys)),
    !felt.is_watching && hand(felt, usesKeys),
  );
}

const aid = ({ icon: picture, handle, label }) =>
  html(
    "button.aid.button.offer",
    { "data-key": picture, "data-handle": handle, "aria-label": label },
    icon(picture),
    html("span", label),
  );

function trick({ places }) {
  const spot = ({ name, card, winning, awaited }, side) =>
    html(
      "div.spot",
      { class: [side === 0 && "south", awaited && "outlined"], style: OFFSETS[side] },
      card &&
        html(
          "span.played",
          { "data-key": card, "data-card": card },
          html("span.unseen", name),
          named(cardInPlay, card, winning && "winning"),
        ),
    );
  return html("div.trick.middle", { role: "group", "aria-label": words.trick }, places.map(spot));
}

function passing(felt) {
  if (!felt.is_my_turn) return null;
  const slots = Array.from({ length: words.passSize }, (_, index) => {
    const chosen = felt.hand.chosen[index];
    return html(
      "span.slot.outlined",
      { "data-handle": felt.hand.click[chosen], "data-card": chosen },
      chosen && html("span", { "data-key": chosen }, named(cardInPlay, chosen)),
    );
  });
  return html(
    "div.passing.middle",
    html("div.across", { "aria-hidden": "true" }, slots),
    html(
      "button.pass.button.primary",
      {
        style: { "--towards": `${90 * (felt.pass_to - 2)}deg` },
        "data-handle": felt.send_pass,
        "data-passes": "yes",
        disabled: felt.hand.chosen.length < words.passSize,
      },
      icon("arrow"),
      html("span", felt.passing),
    ),
  );
}

function moon([headline, ...rest]) {
  const lines = rest.map((line) => html("p", line));
  return html("div.moon", html("i"), html("h2", headline), lines);
}

function whatToSay({ felt, status }, notice, usesKeys) {
  const { clicked, dimmed } = felt.hand;
  const isRaised = felt.is_my_turn && clicked && !dimmed.includes(clicked) && !usesKeys;
  if (notice?.tone === "good" && status.tone === "strong") {
    return { ...status, text: `${notice.text} ${status.text}` };
  }
  if (notice) return notice;
  if (felt.advice) return { text: felt.advice, tone: "good" };
  return isRaised ? { text: words.tapAgain, tone: "strong" } : status;
}

function dock({ offers, options }, { text, tone }) {
  const buttons = [
    ...offers.filter(({ role }) => role !== "aid").map(offerButton),
    ...options.filter(({ role }) => role !== "back").map(optionButton),
  ];
  return html(
    "div.dock.across",
    text && html("p.status", { class: tone, tabindex: 0 }, rich(text)),
    buttons.length > 0 && html("div.offers.across", buttons),
  );
}

const recalled = (kind, label, cards) =>
  cards.length > 0 && html(`div.${kind}.recalled`, html("p", label), rich({ cards }));

/** Draws what a good player would remember. It shows where there is room beside the table. */
export function reminders({ passed, received, memory }) {
  return html(
    "div.reminders.across",
    recalled("passed", words.passed, passed),
    recalled("received", words.received, received),
    memory.map((line) => html("p", rich(line))),
  );
}
