// Draws the two panels that the script opens by itself: news and chat, and the command line.

import { AS_TYPED, closeButton, textField } from "./controls.js";
import { html, icon } from "./dom.js";
import { words } from "./language.js";
import { unshownLines } from "./outbox.js";
import { plain, rich } from "./rich-text.js";
import { drafted } from "./storage.js";

function typingForm(player, sends, label, attributes) {
  const own = { enterkeyhint: "send", placeholder: label, ...drafted(player, sends) };
  return html(
    "form.typing.across",
    { "data-sends": sends },
    textField(label, { ...own, ...attributes }),
    html("button.primary", { "aria-label": words.send }, icon("arrow")),
  );
}

/** Each side of the colon keeps its own direction, for names and words in Hebrew or Arabic. */
const line = ({ speaker, text }) =>
  speaker ? [html("b", html("bdi", speaker)), ": ", html("bdi", text)] : rich(text);

const unsent = ({ text }) => html("p.unsent.chat", html("bdi", text), ` (${words.notSentYet})`);

export function talk(frame, isOpen) {
  const { feed, mayChat, call, player } = frame;
  const said = feed.map((news) => html("p", { class: news.kind }, line(news)));
  const lines = [said, unshownLines(frame).map(unsent)];
  return [
    html("div.top.across", html("div", html("h2", words.news)), closeButton()),
    html("div.feed", { tabindex: 0, role: "group", "aria-label": words.news }, lines),
    isOpen && call && html("button.call", { "data-own": "close" }, rich(call)),
    mayChat && typingForm(player, "say", words.message),
  ];
}

/** Shows the latest chat or news for a few seconds, where the feed itself is out of sight. */
export function bubble(told, { feed }) {
  // Chat is looked up afresh, since its speaker may have been renamed or muted meanwhile.
  const news = told.line ? feed.find((each) => each.line === told.line) : told;
  const attributes = { class: told.kind, "data-key": plain(told.text), "aria-hidden": "true" };
  return news && html("p.bubble.banner.across", attributes, html("span", line(news)));
}

export function commandLine({ player }) {
  return html(
    "div.command.banner.across",
    { "data-panel": "line" },
    typingForm(player, "line", words.commandLine, AS_TYPED),
    closeButton(),
  );
}
