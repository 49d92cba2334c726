// Makes the browser's Back act as Esc: it closes a page, and at a table it opens the menu.

const OURS = "donka";

/** Returns a function to call, at every drawing, with whether Back should stay in the page. */
export function followBackButton(escape) {
  let isWanted = false;
  let isRemovingEntry = false;

  /** One extra entry in the history is what gives Back somewhere to go. */
  function sync(wanted) {
    isWanted = wanted;
    if (isRemovingEntry || (history.state === OURS) === wanted) return;
    isRemovingEntry = !wanted;
    if (wanted) history.pushState(OURS, "");
    else history.back();
  }

  addEventListener("popstate", () => {
    const wasOurs = isRemovingEntry;
    isRemovingEntry = false;
    if (wasOurs) sync(isWanted);
    else if (isWanted) escape();
  });
  return sync;
}
