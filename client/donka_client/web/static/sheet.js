// Any page but the table: its blocks, its question, and its options, on a sheet of paper.

import { block } from "./blocks.js";
import { html, icon } from "./dom.js";
import { draft } from "./memory.js";
import { arrow, button, list } from "./options.js";
import { closeButton } from "./talk.js";
import { clock, rich, words } from "./text.js";

/** `status` takes the place of the page's own. */
export function sheet(page, frame, { status, hasHeading, links = [] }) {
  // The heading's cross is the way back, and a question's own button takes its usual answer.
  const isSpare = ({ isBack, word }) => (isBack && hasHeading) || (page.prompt && word === "ok");
  const options = page.options.filter((option) => !isSpare(option));
  const isButton = (option) => !option.choices.length && (page.buttons || option.word === "ok");
  const [buttons, rows] = [options.filter(isButton), options.filter((each) => !isButton(each))];
  const { text, tone } = status ?? page.status;
  const isStep = ({ word }) => page.step && (word === "next" || word === "previous");
  // Enter starts no rematch, lest it be a stray one, but a finger should find it first.
  const isForemost = (option) => option.default || option.word === "rematch";
  const isWide = page.blocks.some(({ kind }) => ["CardRow", "Bars", "Chart"].includes(kind));
  return html(
    "section",
    {
      class: [
        "sheet",
        page.guarded && "guarded",
        isWide && "wide",
        !rows.length && buttons.length && "read",
      ],
      "data-key": page.step ? "steps" : page.title,
      "aria-label": page.title || words.donka,
      tabindex: -1,
    },
    hasHeading && heading(page),
    html(
      "div",
      { class: "content", tabindex: rows.length || page.prompt ? null : 0 },
      page.blocks.length > 0 && html("div", { class: "blocks" }, page.blocks.map(block)),
      page.prompt && prompt(page, frame),
      rows.length > 0 && list(rows),
      page.footnote && html("p", { class: "footnote" }, rich(page.footnote)),
    ),
    html(
      "div",
      { class: "foot" },
      text &&
        html("p", { class: ["status", tone], "data-own": tone === "call" && "close" }, rich(text)),
      links.length > 0 && html("div", { class: "links" }, links.map(download)),
      page.offers.length + buttons.length > 0 &&
        html(
          "div",
          { class: "buttons" },
          page.offers.map((offer) => button(offer, true)),
          buttons.map((option) =>
            isStep(option) ? arrow(option) : button(option, isForemost(option)),
          ),
        ),
    ),
  );
}

function download(link) {
  const attributes = { class: "button", ...link, "aria-label": link.download };
  return html("a", attributes, icon("export"), link.download.match(/\.\w+$/)[0]);
}

function heading({ title, corner, clock: timeLeft }) {
  return html(
    "div",
    { class: "top" },
    html(
      "div",
      {},
      html("h2", {}, rich(title || words.donka)),
      corner && html("p", {}, rich(corner)),
    ),
    timeLeft && clock(timeLeft),
    closeButton(),
  );
}

function prompt({ prompt, title }, frame) {
  return html(
    "form",
    { class: "prompt", "data-key": frame.key, "data-answers": prompt.handle },
    html("input", {
      name: "text",
      type: prompt.secret ? "password" : "text",
      value: prompt.secret ? "" : (draft(title) ?? prompt.default),
      "data-draft": !prompt.secret && title,
      required: true,
      maxlength: words.longestChat,
      autocomplete: "off",
      spellcheck: "false",
      enterkeyhint: "go",
      "aria-label": title,
    }),
    html("button", { class: "button primary" }, words.ok),
  );
}
