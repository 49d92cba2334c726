// The two kinds of chart: totals as lines, and costs as bars.

import { html, last, svg } from "./dom.js";
import { plain, rich } from "./rich-text.js";

const [WIDTH, HEIGHT] = [320, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [32, 8, 10, 10];

export function Chart({ title, series }) {
  const values = series.flatMap(([, line]) => line);
  if (!values.length) return null;
  const levels = roundLevels(Math.min(...values), Math.max(...values));
  const [low, high] = [levels[0], last(levels)];
  const steps = Math.max(...series.map(([, line]) => line.length - 1), 1);
  const x = (index) => LEFT + (index / steps) * (WIDTH - LEFT - RIGHT);
  const y = (value) => TOP + ((high - value) / (high - low)) * (HEIGHT - TOP - BOTTOM);

  const rule = (level) => [
    svg("line", { x1: LEFT, x2: WIDTH - RIGHT, y1: y(level), y2: y(level) }),
    svg("text", { x: LEFT - 6, y: y(level) + 3.5 }, String(level)),
  ];
  const points = (line) => line.map((value, at) => `${x(at)},${y(value)}`).join(" ");
  const curve = ([, line], index) => svg(`polyline.colour-${index}`, { points: points(line) });
  const told = series.map(([name, line]) => `${name}: ${line.map(Math.round).join(", ")}`);
  const picture = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": told.join("; ") };
  const key = ([name], index) => html(`span.keyed.colour-${index}`, name);
  return html(
    "figure.chart",
    html("figcaption", rich(title)),
    svg("svg", picture, levels.map(rule), series.map(curve).reverse()),
    series.length > 1 && html("p.legend.across.faint", series.map(key)),
  );
}

/** Returns three to six round numbers that span the range. */
function roundLevels(low, high) {
  const rough = Math.max((high - low) / 4, 1);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * [1, 2, 5, 10].find((factor) => factor * unit >= rough);
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}

export function Bars({ title, bars, spoken, scale }) {
  const tallest = Math.max(scale, ...bars.map((bar) => bar.value));
  const decimal = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  const column = ({ label, value, marked }) =>
    html(
      "div",
      { class: marked && "marked", style: { "--share": value / tallest } },
      marked && html("b", value.toLocaleString(document.documentElement.lang, decimal)),
      html("i"),
      html("span", label),
    );
  return html(
    "figure.bars",
    html("figcaption", rich(title)),
    html("div.columns", { role: "img", "aria-label": spoken || plain(title) }, bars.map(column)),
  );
}
