// A drawing for each kind of block in ui/page.py.

import { namedCard } from "./cards.js";
import { Bars, Chart } from "./charts.js";
import { html, icon, svg } from "./dom.js";
import { Grid } from "./grids.js";
import { rich } from "./text.js";

const DRAWINGS = { Text, Grid, Glossary, Chart, Bars, Progress, Logo, QrCode, CardRow };

export const block = (data) => DRAWINGS[data.kind](data);

function Text({ text, tone, bullet, names_winner }) {
  if (names_winner) return html("p", { class: "winner" }, icon("leaderboard"), text);
  return html("p", { class: ["text", tone, bullet && "bullet"] }, rich(text));
}

function Glossary({ entries }) {
  const entry = ([term, meaning]) =>
    html("div", {}, html("dt", {}, rich(term)), html("dd", {}, rich(meaning)));
  return html("dl", { class: "glossary" }, entries.map(entry));
}

function Progress({ done, total }) {
  return html("progress", { value: done, max: total || 1, "aria-label": `${done} / ${total}` });
}

function Logo({ letters, tagline }) {
  return html("div", { class: "name" }, html("h2", {}, letters), html("p", {}, tagline));
}

function QrCode({ url, modules }) {
  const square = (x, y) => `M${x} ${y}h1v1h-1z`;
  const d = modules
    .flatMap((row, y) => row.map((isDark, x) => (isDark ? square(x, y) : "")))
    .join("");
  const side = modules.length + 6;
  const paper = svg("rect", { x: -3, y: -3, width: side, height: side, fill: "#fff" });
  const viewBox = `-3 -3 ${side} ${side}`;
  return svg(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": url },
    paper,
    svg("path", { d }),
  );
}

/** On a phone a long hand takes two rows, but never for the sake of one card. */
function CardRow({ label, cards }) {
  const shown = ({ card, caption, face }) =>
    html(
      "li",
      { class: face },
      namedCard(card, face === "played" ? "was-played" : face),
      html("span", { class: "caption" }, caption),
    );
  return html(
    "div",
    { class: "card-row", style: { "--columns": cards.length === 8 ? 8 : 7 } },
    html("p", { class: "label" }, rich(label)),
    html("ul", {}, cards.map(shown)),
  );
}
