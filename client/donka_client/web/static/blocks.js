// A drawing for each kind of block in ui/page.py.

import { namedCard } from "./cards.js";
import { Bars, Chart } from "./charts.js";
import { html, svg } from "./dom.js";
import { rich } from "./text.js";

const DRAWINGS = { Text, Grid, Glossary, Chart, Bars, Progress, Logo, QrCode, CardRow, OpenHands };

export const block = (data) => DRAWINGS[data.kind](data);

function Text({ text, tone, bullet }) {
  return html("p", { class: ["text", tone, bullet && "bullet"] }, rich(text));
}

function Grid({ header, rows, summed, numbers, strong_row }) {
  const line = ([name, ...cells], index) =>
    html(
      "tr",
      { class: [index === strong_row && "strong", summed && index === rows.length - 1 && "sum"] },
      html(name ? "th" : "td", { scope: name ? "row" : null }, rich(name)),
      cells.map((cell) => html("td", { class: cell === "0" && "zero" }, rich(cell))),
    );
  const flows = !numbers && !header.length && rows[0]?.length > 3;
  const head = header.map((name) => (name ? html("th", { scope: "col" }, rich(name)) : html("td")));
  return html(
    "table",
    { class: ["grid", numbers && "numbers", summed && "summed", flows && "flowing"] },
    head.length > 0 && html("thead", {}, html("tr", {}, head)),
    html("tbody", {}, rows.map(line)),
  );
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
  const viewBox = `-3 -3 ${modules.length + 6} ${modules.length + 6}`;
  return svg("svg", { class: "qr", viewBox, role: "img", "aria-label": url }, svg("path", { d }));
}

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
    { class: ["card-row", cards.length > 4 && "long"] },
    html("p", { class: "label" }, rich(label)),
    html("ul", {}, cards.map(shown)),
  );
}

function OpenHands({ hands }) {
  return hands.map(({ name, cards }) =>
    CardRow({ label: name, cards: cards.map((card) => ({ card })) }),
  );
}
