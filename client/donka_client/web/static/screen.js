// Draws the whole screen: the bar, the page under it, and whatever covers that.

import { classicCard } from "./cards.js";
import { bubble, commandLine, talk } from "./chat.js";
import { closeButton } from "./controls.js";
import { html, icon } from "./dom.js";
import { downloadLinks } from "./exports.js";
import { words } from "./language.js";
import { sheet } from "./page.js";
import { clock, rich } from "./rich-text.js";
import { reminders, table } from "./table.js";

const TOOLS = {
  help: { icon: "question", key: "F1" },
  scores: { icon: "sheet", key: "F3" },
  gone: { icon: "cards", key: "F4" },
  menu: { icon: "menu", key: "Esc" },
};

export function screen(state) {
  const { frame, outage } = state;
  const alert = outage || frame?.alert;
  const isOffline = Boolean(outage && frame?.arrived);
  const warning = !alert && frame?.warning;
  // A banner may lie over the clock, so it shows the time itself.
  const timeLeft = warning && frame.base.clock;
  return html(
    "div.screen",
    {
      class: [isOffline && "offline", timeLeft && "clock-in-banner"],
      "aria-disabled": isOffline && "true",
    },
    frame?.arrived ? inside(state) : signIn(state),
    alert && html("p.alert.bad.banner", alert),
    warning && html("div.alert.banner.across", warning, timeLeft && clock(timeLeft)),
  );
}

function logo() {
  const fan = ["JD", "AH", "QS", "KH", "2C"].map((name, at) => {
    const card = classicCard(name);
    Object.assign(card.style, { rotate: `${13 * (at - 2)}deg`, zIndex: 2 - Math.abs(at - 2) });
    return card;
  });
  return html("div.logo", { "aria-hidden": "true" }, fan);
}

/** The guest sees this before the server has let them in, and after they have left. */
function signIn(state) {
  const { frame, ending } = state;
  let below = html("p", words.connecting);
  if (ending) {
    const again = html("button.button.primary", { "data-own": "comeIn" }, words.comeIn);
    const content = html("div.content", html("p.status", ending), again);
    below = html("div.sheet", { tabindex: -1 }, content);
  } else if (frame?.cover) {
    const options = frame.cover.options.filter((option) => option.role !== "back");
    below = sheet({ ...frame.cover, options }, state, { status: frame.notice });
  }
  const welcome = html("div.welcome", logo(), html("h1", words.donka), html("p", words.tagline));
  return html("main.sign-in", welcome, below);
}

function inside(state) {
  const { frame, panel } = state;
  const { base, cover } = frame;
  const hasSide = base.felt || base.social;
  const status = cover ? null : frame.notice;
  return [
    html(
      "div.room",
      {
        class: [base.felt && "at-table", hasSide && "with-side"],
        inert: Boolean(cover),
        "aria-hidden": cover && "true",
      },
      bar(state),
      base.felt ? table(base, state, status) : html("main.desk", sheet(base, state, { status })),
      panel === "chat" && html("div.shade", { "data-own": "close" }),
      hasSide && side(state),
    ),
    cover && covering(cover, state),
    state.downloads.length > 0 && downloadLinks(state.downloads),
    state.bubble && bubble(state.bubble, frame),
    panel === "line" && commandLine(frame),
  ];
}

// A fact that does not fit on the line can then go whole.
const facts = (text) => text.split(/(?= · )/).map((fact) => html("span", rich(fact)));

function bar({ frame, hasUnreadChat }) {
  const { base, tools } = frame;
  const tool = (name) =>
    tools[name] &&
    html(
      "button",
      {
        class: [`tool-${name}`, "tool"],
        "data-handle": tools[name].handle,
        title: `${tools[name].label} (${TOOLS[name].key})`,
      },
      icon(TOOLS[name].icon),
      html("span", words[name] ?? tools[name].label),
    );
  const chat = { class: ["tool-chat", "tool", hasUnreadChat && "unread"], "data-own": "chat" };
  return html(
    "header.bar",
    html(
      "div.heading",
      html("h1", { class: base.felt && "facts" }, facts(base.title || words.donka)),
      base.corner && html("p.facts", facts(base.corner)),
    ),
    !base.felt && base.clock && clock(base.clock),
    ["gone", "scores"].map(tool),
    frame.mayChat && html("button", chat, icon("chat"), html("span", words.chat)),
    tool("help"),
    frame.mayClose && !frame.cover ? closeButton() : tool("menu"),
  );
}

/** The side panel stands beside the table if there is room. Elsewhere the chat button opens it. */
function side({ frame, panel }) {
  return html(
    "aside.side",
    { class: panel === "chat" && "open", "data-panel": "chat", "aria-label": words.news },
    frame.base.felt && reminders(frame.base.felt),
    (frame.mayChat || frame.feed.length > 0) && talk(frame, panel === "chat"),
  );
}

function covering(page, state) {
  const { frame } = state;
  const call = frame.call && { text: frame.call, tone: "call" };
  const status = frame.notice ?? (page.status.text ? null : call);
  const myTime = frame.base.clock?.tone === "plain" ? null : frame.base.clock;
  const shown = { ...page, clock: page.clock ?? myTime };
  return html(
    "div.cover",
    { role: "dialog", "aria-modal": "true", "aria-label": page.title || words.donka },
    html("div.shade", { "data-own": "close" }),
    sheet(shown, state, { status, hasHeading: true }),
  );
}
