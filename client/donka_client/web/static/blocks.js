// Draws each kind of block in ui/page.py, except the start screen's logo, which no guest sees.

import { boldCard, named } from "./cards.js";
import { Bars, Chart } from "./charts.js";
import { html, icon, svg } from "./dom.js";
import { Grid } from "./grids.js";
import { words } from "./language.js";
import { plain, rich } from "./rich-text.js";

const FEW_CARDS = 4;
const MARKS = { better: "✓", played: "●" };
const DRAWINGS = { Text, Grid, Glossary, Chart, Bars, QrCode, CardRow };

export const block = (data) => DRAWINGS[data.kind](data);

function Text({ text, tone, bullet, names_winner, is_headline, is_copyable }) {
  if (is_copyable) return copyable(text);
  if (names_winner) return html("p.winner.callout.across", icon("cup"), html("span", rich(text)));
  if (is_headline) return html("p.large", rich(text));
  const shape = bullet ? "bullet" : ["good", "bad"].includes(tone) && "callout";
  return html("p", { class: [tone, shape] }, rich(text));
}

function copyable(text) {
  const button = html("button.button", { "data-own": "copy" }, words.copy);
  return html(
    "div.copyable.across",
    html("textarea", { rows: 2, "aria-label": words.copy, readonly: true }, plain(text)),
    button,
  );
}

function Glossary({ entries }) {
  const entry = ([term, meaning]) => [html("dt", rich(term)), html("dd", rich(meaning))];
  return html("dl.glossary", entries.map(entry));
}

function QrCode({ url, modules }) {
  const square = (x, y) => `M${x} ${y}h1v1h-1z`;
  const d = modules
    .flatMap((row, y) => row.map((isDark, x) => (isDark ? square(x, y) : "")))
    .join("");
  const side = modules.length + 6;
  const paper = svg("rect", { x: -3, y: -3, width: side, height: side, fill: "#fff" });
  const viewBox = `-3 -3 ${side} ${side}`;
  return svg("svg.qr", { viewBox, role: "img", "aria-label": url }, paper, svg("path", { d }));
}

function CardRow({ label, cards }) {
  const shown = ({ card, caption, face }) =>
    html(
      "li",
      { class: face },
      named(boldCard, card, face === "played" ? "was-played" : face),
      html("p.caption.brief", MARKS[face], caption),
    );
  return html(
    "figure.card-row",
    { class: cards.length <= FEW_CARDS && "few" },
    html("figcaption", rich(label)),
    html("ul", cards.map(shown)),
  );
}
