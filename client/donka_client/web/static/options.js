// The things to choose on a page: buttons, rows of a list, and a form's fields.

import { html, icon } from "./dom.js";
import { rich } from "./text.js";

const MOST_SIDE_BY_SIDE = 4;

const marks = (option) => ({
  "data-key": option.word || option.label,
  "data-stop": true,
  "data-default": option.default,
});

export function button(option, isPrimary) {
  const attributes = { class: ["button", isPrimary && "primary"], "data-handle": option.handle };
  return html("button", { ...attributes, ...marks(option) }, html("span", {}, rich(option.label)));
}

/** On a page that is stepped through, the two steps are arrows. */
export function arrow(option) {
  const attributes = {
    class: ["button", "arrow", option.default && "primary"],
    "data-handle": option.handle,
    "aria-label": option.label,
  };
  return html("button", { ...attributes, ...marks(option) }, icon(option.word));
}

export function list(options) {
  const isMenu = options.some(({ word }) => word === "settings");
  return html("div", { class: ["rows", isMenu && "tiles"] }, options.map(row));
}

function row(option) {
  if (option.choices.length) return field(option);
  const { label, value, details, word, handle } = option;
  // The scene's own page of chat has nowhere to type, so the script's is opened instead.
  const does = word === "say" ? { "data-own": "chat" } : { "data-handle": handle };
  return html(
    "button",
    { class: ["row", details.length && "detailed"], ...does, ...marks(option) },
    html("span", { class: "picture" }, icon(word)),
    html(
      "span",
      { class: "about" },
      html("span", { class: "label" }, rich(label)),
      value && html("span", { class: "value" }, rich(value)),
      details.map((detail) => html("span", { class: "detail" }, rich(detail))),
    ),
    html("span", { class: "onward" }, icon("onward")),
  );
}

function field(option) {
  const { label, choices, handle } = option;
  const fits = choices.length <= MOST_SIDE_BY_SIDE;
  return html(
    "div",
    {
      class: "field",
      role: "group",
      "aria-label": label,
      tabindex: -1,
      "data-turns": handle,
      ...marks(option),
    },
    html("span", { class: "label" }, rich(label)),
    html("span", { class: "choices" }, fits ? sideBySide(option) : stepper(option)),
  );
}

function sideBySide({ choices, value, handle }) {
  return choices.map((text) => {
    const attributes = {
      "data-handle": handle,
      "data-text": text,
      "aria-pressed": String(text === value),
    };
    return html("button", attributes, text);
  });
}

function stepper({ choices, value, handle }) {
  const step = (by, picture) => {
    const neighbour = choices.at((choices.indexOf(value) + by) % choices.length);
    return html(
      "button",
      { "data-handle": handle, "data-by": by, "aria-label": neighbour },
      icon(picture),
    );
  };
  return [step(-1, "previous"), html("output", {}, value), step(1, "onward")];
}
