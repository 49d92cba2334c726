// The controls that the script adds by itself, on sheets and panels alike.

import { html, icon } from "./dom.js";
import { words } from "./language.js";

/** These attributes keep a phone's keyboard from correcting what is typed. */
export const AS_TYPED = { autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

export function textField(label, attributes) {
  const usual = { name: "text", autocomplete: "off", dir: "auto", maxlength: words.longestChat };
  return html("input", { ...usual, "aria-label": label, ...attributes });
}

export const closeButton = () =>
  html("button.close", { "data-own": "close", "aria-label": words.close }, icon("cross"));
