// Draws any page but the table: its blocks, its question, and its options, on a sheet of paper.

import { block } from "./blocks.js";
import { AS_TYPED, closeButton, textField } from "./controls.js";
import { html, icon } from "./dom.js";
import { words } from "./language.js";
import { arrow, list, offerButton, optionButton } from "./options.js";
import { clock, rich } from "./rich-text.js";
import { drafted } from "./storage.js";

/** Sorts the options into the buttons under the page and the rows in it. */
function arrange(page, hasHeading) {
  const isDanger = ({ role }) => role === "danger";
  // The heading's cross stands for a plain Back, and a question's own button for its usual answer.
  // The cross closes the whole menu, so a group within it keeps its Back.
  const isGroup = page.is_menu && page.title !== words.menu;
  const isSpare = ({ role, label }) =>
    role === "back"
      ? hasHeading && !isGroup && label === words.back
      : role === "accept" && page.prompt;
  const isButton = ({ choices, role }) => !choices.length && (page.buttons || role === "accept");
  const options = page.options.filter((option) => !isSpare(option));
  return {
    buttons: options.filter(isButton).sort((one, other) => isDanger(one) - isDanger(other)),
    rows: options.filter((option) => !isButton(option)),
  };
}

/** `status` takes the place of the page's own. */
export function sheet(page, state, { status, hasHeading }) {
  const { buttons, rows } = arrange(page, hasHeading);
  const { text, tone } = status ?? page.status;
  const isWide = page.blocks.some(({ kind }) => ["CardRow", "Bars", "Chart"].includes(kind));
  const kind = page.is_question ? "question" : "buttoned";
  return html(
    "section.sheet",
    {
      class: [page.guarded && "guarded", isWide && "wide", buttons.length && kind],
      "data-key": page.step ? "steps" : (page.prompt?.field ?? page.title),
      "aria-label": page.title || words.donka,
      tabindex: -1,
    },
    hasHeading && heading(page),
    html(
      "div.content",
      { tabindex: rows.length || page.prompt ? null : 0 },
      page.blocks.length > 0 && html("div.blocks", page.blocks.map(block)),
      page.prompt && prompt(page, state),
      rows.length > 0 && list(rows, page.is_menu),
      page.footnote && html("p.footnote.faint", rich(page.footnote)),
    ),
    html(
      "div.foot",
      text && html("p.status", { class: tone, "data-own": tone === "call" && "close" }, rich(text)),
      page.offers.length > 0 && html("div.offers.buttons", page.offers.map(offerButton)),
      buttons.length > 0 && (page.step ? betweenArrows : buttonRow)(buttons),
    ),
  );
}

const buttonRow = (options) => html("div.buttons", options.map(optionButton));

/** On a page that is stepped through, the two steps are arrows at the sides. */
function betweenArrows(options) {
  const steps = ["previous", "next"].map((way) => options.find(({ role }) => role === way));
  const [back, onward] = steps.map((step) => step && arrow(step));
  const others = buttonRow(options.filter((option) => !steps.includes(option)));
  return html("div.steps", back, others, onward);
}

function heading({ title, corner, clock: timeLeft }) {
  const said = [html("h2", rich(title || words.donka)), corner && html("p.faint", rich(corner))];
  return html("div.top.across", html("div", said), timeLeft && clock(timeLeft), closeButton());
}

function prompt({ prompt, title }, { frame, showsPassword }) {
  const draft = drafted(frame.player, prompt.field, prompt.draft || prompt.default);
  const field = textField(title, {
    ...AS_TYPED,
    ...(prompt.secret ? {} : { ...draft, autocapitalize: "words" }),
    type: prompt.secret && !showsPassword ? "password" : "text",
    required: true,
    inputmode: prompt.is_number && "numeric",
    enterkeyhint: "go",
  });
  const eye = { "aria-label": words.showPassword, "aria-pressed": String(showsPassword) };
  const reveal = { type: "button", "data-own": "showPassword", ...eye };
  return html(
    "form.prompt",
    { "data-key": frame.key, "data-answers": prompt.handle },
    html("div.across", field, prompt.secret && html("button", reveal, icon("eye"))),
    html("button.button.primary", words.ok),
  );
}
