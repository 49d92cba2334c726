// Flies the cards from one frame to the next. The client sets the pace of the frames.

const DURATION = { slow: 420, normal: 300, fast: 190 };
const EASING = "cubic-bezier(.2, .75, .25, 1)";
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Calls `draw`, which turns the page from the frame `before` into the frame `after`. */
export function withMotion(before, after, draw) {
  const [was, is] = [before?.base.felt, after?.base.felt];
  const duration = DURATION[after?.speed];
  if (
    whereCardsAre(was) === whereCardsAre(is) ||
    !duration ||
    reducedMotion.matches ||
    document.hidden
  ) {
    draw();
    return;
  }
  const old = survey();
  draw();
  const now = survey();

  is?.places.forEach(({ card }, seat) => {
    if (card && was && !old.trick.has(card)) {
      const inHand = old.hand.get(card);
      flyIn(now.trick.get(card), inHand?.box ?? now.seats[seat], { duration }, Boolean(inHand));
    }
  });

  const taker = was?.places.findIndex((place) => place.winning);
  for (const [card, shown] of old.trick) {
    if (!now.trick.has(card) && !now.hand.has(card))
      flyAway(shown, old.seats[taker], 1.5 * duration);
  }
  for (const [card, shown] of old.hand) {
    if (was.passing && is && !now.hand.has(card))
      flyAway(shown, old.seats[was.pass_to], 2 * duration);
  }

  const arrivals = [...now.hand].filter(([card]) => !old.hand.has(card));
  const areReceived = arrivals.every(([card]) => is.received.includes(card));
  arrivals.forEach(([card, shown], index) => {
    const takenBack = old.trick.get(card);
    if (takenBack) return flyIn(shown, takenBack.box, { duration }, true);
    const giver = now.seats[(now.seats.length - is.pass_to) % now.seats.length];
    const timing = { duration: 1.4 * duration, delay: (index * duration) / 7 };
    return flyIn(shown, areReceived ? giver : now.middle, timing, false);
  });
}

const departures = new Map();

/** Call this after each drawing. Cards that are leaving the hand set off for the trick or for a
 * seat, and any that the server has refused fly back. */
export function flyLeavingCards(felt) {
  const leaving = [...document.querySelectorAll(".leaving .card")];
  for (const [face, flight] of departures) {
    if (leaving.includes(face)) continue;
    departures.delete(face);
    flight.reverse();
  }
  if (reducedMotion.matches) return;
  for (const face of leaving.filter((each) => !departures.has(each))) {
    const goal = felt.passing ? `.arena .colour-${felt.pass_to} .avatar` : ".spot.south";
    const [from, to] = [face, document.querySelector(goal)].map(box);
    const end = { translate: shift(from, to), scale: to.width / from.width };
    departures.set(face, face.animate(end, { duration: 250, easing: EASING, fill: "forwards" }));
  }
}

const whereCardsAre = (felt) => felt && `${felt.hand.cards} ${felt.places.map(({ card }) => card)}`;

const box = (element) => element?.getBoundingClientRect();

function survey() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const cards = (selector) =>
    new Map(
      all(selector).map((holder) => {
        const element = holder.querySelector(".card");
        return [holder.dataset.card, { element, box: box(element) }];
      }),
    );
  return {
    hand: cards(".held"),
    trick: cards(".played"),
    seats: all(".arena .avatar").map(box),
    middle: box(document.querySelector(".arena")),
  };
}

function shift(from, to) {
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return `${x}px ${y}px`;
}

function flyIn({ element, box }, from, timing, wasInSight) {
  const start = wasInSight
    ? { scale: from.width / box.width }
    : { scale: 0.35, opacity: 0, rotate: "-25deg" };
  const frames = [{ translate: shift(box, from), ...start }, { opacity: 1, offset: 0.35 }, {}];
  element.animate(frames, { ...timing, easing: EASING, fill: "backwards" });
}

/** The card has left the page already, so it flies in a layer of its own. */
function flyAway({ element, box }, to, duration) {
  if (!to) return;
  const ghost = element.cloneNode(true);
  Object.assign(ghost.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px` });
  document.getElementById("flying").append(ghost);
  const end = { translate: shift(box, to), scale: 0.3, opacity: 0, rotate: "20deg" };
  const flight = ghost.animate([{}, { opacity: 1, offset: 0.75 }, end], {
    duration,
    easing: "ease-in-out",
  });
  flight.onfinish = flight.oncancel = () => ghost.remove();
}
