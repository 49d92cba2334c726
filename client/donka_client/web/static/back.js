// Makes the browser's Back close a page rather than leave the game.

/** Returns a function to call, at every drawing, with whether there is a page to close. */
export function followBackButton(close) {
  let isCovered = false;
  let hasEntry = false;
  let isRemovingEntry = false;

  function sync(covered) {
    isCovered = covered;
    if (isRemovingEntry || hasEntry === covered) return;
    hasEntry = covered;
    isRemovingEntry = !covered;
    if (covered) history.pushState(null, "");
    else history.back();
  }

  addEventListener("popstate", () => {
    const wasOurs = isRemovingEntry;
    hasEntry = isRemovingEntry = false;
    if (wasOurs) sync(isCovered);
    else if (isCovered) close();
  });
  return sync;
}
