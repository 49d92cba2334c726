// The things to choose on a page: buttons, rows of a list, and a form's fields.

import { html, icon } from "./dom.js";
import { plain, rich } from "./rich-text.js";

const MOST_SIDE_BY_SIDE = 4;
const MOST_LETTERS_SIDE_BY_SIDE = 29;

/** The attributes that every option has, however it is drawn. */
const marks = (option) => ({
  "data-key": option.key,
  "data-subject": option.subject || null,
  "data-stop": true,
  "data-default": option.default,
});

function buttonFor(option, classes, ...children) {
  // The scene's own page of chat has nowhere to type, so the script opens its panel instead.
  const does = option.role === "chat" ? { "data-own": "chat" } : { "data-handle": option.handle };
  return html("button", { class: classes, ...does, ...marks(option) }, children);
}

/** `look` is a class. A dangerous option has a look of its own. */
function button(option, look) {
  const classes = ["button", option.role === "danger" ? "danger" : look];
  return buttonFor(option, classes, html("span", rich(option.label)));
}

/** A way back is never gold, even where Enter takes it. */
export function optionButton(option) {
  const isGold = option.role === "main" || (option.default && option.role !== "back");
  return button(option, isGold && "primary");
}

export const offerButton = (offer) => button(offer, offer.role === "main" ? "primary" : "offer");

export function arrow(option) {
  const picture = icon(option.role === "next" ? "onward" : "previous");
  const name = html("span.unseen", plain(option.label));
  return buttonFor(option, ["button", option.default && "primary"], picture, name);
}

export function list(options, isMenu) {
  return html("div.rows", { class: isMenu && "menu" }, options.map(row));
}

const details = (option) => option.details.map((detail) => html("span.detail", rich(detail)));

function row(option) {
  if (option.choices.length) return field(option);
  const { label, value, role } = option;
  return buttonFor(
    option,
    ["row", role === "main" ? "primary" : role],
    icon(option.icon),
    html(
      "span.about.across",
      html("span.label", rich(label)),
      value && html("span.value", rich(value)),
      details(option),
    ),
  );
}

function field(option) {
  const { label, choices, handle } = option;
  const fits =
    choices.length <= MOST_SIDE_BY_SIDE && choices.join("").length <= MOST_LETTERS_SIDE_BY_SIDE;
  return html(
    "div.field.row.across",
    {
      role: "group",
      "aria-label": plain(label),
      tabindex: -1,
      "data-turns": handle,
      ...marks(option),
    },
    html("span.label", rich(label)),
    html("span.choices", fits ? sideBySide(option) : stepper(option)),
    details(option),
  );
}

function sideBySide({ choices, value, handle }) {
  const marked = (text) => ({ "data-text": text, "aria-pressed": String(text === value) });
  return choices.map((text) => html("button", { "data-handle": handle, ...marked(text) }, text));
}

function stepper({ choices, value, handle, wraps }) {
  const step = (by, picture) => {
    const at = choices.indexOf(value) + by;
    const neighbour = choices[wraps ? (at + choices.length) % choices.length : at];
    const attributes = { "aria-label": neighbour ?? value, disabled: neighbour === undefined };
    return html("button", { "data-handle": handle, "data-by": by, ...attributes }, icon(picture));
  };
  const shown = html("button", { "data-handle": handle }, html("output", value));
  return [step(-1, "previous"), shown, step(1, "onward")];
}
