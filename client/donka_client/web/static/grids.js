// A grid is a table of words or numbers, unless it holds the seats of a table.

import { html, last } from "./dom.js";
import { chair } from "./places.js";
import { rich } from "./rich-text.js";

export const Grid = (grid) => (grid.chairs.length ? chairsRoundATable(grid) : table(grid));

function table({ header, rows, summed, numbers, strong_row }) {
  const totals = summed ? last(rows).slice(1).map(Number) : [];
  const leads = (column) =>
    totals[column] === Math.min(...totals) && totals[column] < Math.max(...totals);

  function line([name, ...cells], index) {
    const isSum = summed && index === rows.length - 1;
    const cell = (text, at) => html("td", { class: isSum && leads(at) && "leads" }, rich(text));
    // With no columns to keep to, the suits of a hand follow on from one another.
    const isHand = !header.length && cells.every(({ cards }) => cards);
    return html(
      "tr",
      { class: [index === strong_row && "strong", isSum && "sum"] },
      html(name ? "th" : "td", { scope: name ? "row" : null }, rich(name)),
      (isHand ? [{ cards: cells.flatMap(({ cards }) => cards) }] : cells).map(cell),
    );
  }

  const player = (column) => summed && ["brief", "keyed", `colour-${column - 1}`];
  const heading = (name, column) =>
    name ? html("th", { scope: "col", class: player(column) }, rich(name)) : html("td");
  return html(
    "table.grid",
    { class: [numbers && "numbers", summed && "summed"] },
    header.length > 0 && html("thead", html("tr", header.map(heading))),
    html("tbody", rows.map(line)),
  );
}

function chairsRoundATable({ chairs, rows, strong_row }) {
  const side = (seat) => (seat - (strong_row ?? 0) + chairs.length) % chairs.length;
  const drawn = (each, seat) => chair(each, side(seat), each.roles || rich(rows[seat][0]));
  return html("ul.chairs", chairs.map(drawn));
}
