// A player's place: their portrait and their name, at the table or in a waiting room's chair.

import { html, svg } from "./dom.js";
import { words } from "./language.js";

const SIDES = ["south", "west", "north", "east"];

const avatar = (name) => html("span.avatar", { "aria-hidden": "true" }, name.match(/\P{Cf}/u)?.[0]);
const unseen = (text) => html("span.unseen", ` ${text} `);

function backs(count) {
  const back = (_, at) => {
    const transform = `rotate(${7 * (at - (count - 1) / 2)} 50 50)`;
    return svg("rect", { x: 29, y: -34, width: 42, height: 60, rx: 6, transform });
  };
  const picture = { viewBox: "0 0 100 100", "aria-hidden": "true" };
  return svg("svg.backs", picture, Array.from({ length: count }, back));
}

const pointsInThisDeal = (points) =>
  html(
    "span.points.pill",
    { class: points < 0 && "good", "data-key": points },
    points > 0 ? `+${points}` : `−${-points}`,
    unseen(words.inThisDeal),
  );

/** The guest's own place is called "You", but has the initial of `ownName`. */
export function place({ name, tag, absent, awaited, note, points, total, held }, side, ownName) {
  const looks = [SIDES[side], side % 2 && "stacked", awaited && "awaited", absent && "absent"];
  return html(
    "div.place",
    { class: [`colour-${side}`, ...looks], style: { "grid-area": SIDES[side] }, "data-key": side },
    html(
      "span.plate",
      html("bdi.who.brief", name),
      unseen(words.total),
      html("b.total", total),
      !ownName && html("span.note", absent ? tag : note || tag),
    ),
    html(
      "span.portrait",
      !ownName && backs(held),
      avatar(ownName || name),
      points !== 0 && pointsInThisDeal(points),
    ),
  );
}

/** A player has the side and the colour that they will have in the game. */
export function chair({ name, is_taken }, side, note) {
  return html(
    "li.place.stacked",
    { class: [`colour-${side}`, !is_taken && "free"], style: { "grid-area": SIDES[side] } },
    html("span.plate", html("bdi.who.brief", name), html("span.note", note)),
    html("span.portrait", avatar(is_taken ? name : "")),
  );
}
