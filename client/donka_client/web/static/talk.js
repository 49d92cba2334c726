// What is typed and what is told: the table's news and chat, and the command line.

import { html, icon } from "./dom.js";
import { draft } from "./memory.js";
import { rich, words } from "./text.js";

function typingForm(sends, label, attributes) {
  const field = { name: "text", autocomplete: "off", enterkeyhint: "send", ...attributes };
  return html(
    "form",
    { class: "typing", "data-sends": sends },
    html("input", {
      ...field,
      value: draft(sends),
      "data-draft": sends,
      maxlength: words.longestChat,
      placeholder: label,
      "aria-label": label,
    }),
    html("button", { class: "round", "aria-label": words.send }, icon("arrow")),
  );
}

export const closeButton = () =>
  html("button", { class: "close", "data-own": "close", "aria-label": words.back }, icon("close"));

export function talk({ feed, mayChat }) {
  const lines = feed.map(([text, kind]) => html("p", { class: kind }, rich(text)));
  return html(
    "div",
    { class: "talk" },
    html("div", { class: "top" }, html("h2", {}, words.news), closeButton()),
    html("div", { class: "feed", tabindex: 0, role: "group", "aria-label": words.news }, lines),
    mayChat && typingForm("say", words.message),
  );
}

/** The latest chat or news, for a few seconds, where the feed itself is out of sight. */
export const bubble = ({ text, kind }) =>
  html(
    "p",
    { class: ["bubble", kind], "data-key": text, "aria-hidden": "true" },
    html("span", {}, rich(text)),
  );

export function commandLine() {
  const field = { autocapitalize: "none", autocorrect: "off", spellcheck: "false" };
  return html(
    "div",
    { class: "line", "data-panel": "line" },
    typingForm("line", words.commandLine, field),
    closeButton(),
  );
}
