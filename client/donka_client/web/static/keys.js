// Gives the page the terminal's keys. No letter is a hot key: typing one opens the command line.

import { last } from "./dom.js";

const TOOLS = { F1: "help", "?": "help", F2: "hint", F3: "scores", F4: "gone" };
const SIDEWAYS = { ArrowLeft: -1, ArrowRight: 1 };
const VERTICAL = { ArrowUp: -1, ArrowDown: 1 };
const FASTEST_REPEAT = 80; // a held key must not count as a flood

/** The handle of the form's field that holds `element`, if one does. */
const turned = (element) => element.closest("[data-turns]")?.dataset.turns;

export function listenToKeys(state, { change, tap, escape }) {
  let lastAt = 0;

  /** Returns what the key does, if it is ours. */
  function meaning({ key, target, shiftKey }) {
    const { frame } = state;
    const isTyping = target.matches("input");
    if (key === "Escape")
      return isTyping && !state.panel && !frame.cover ? () => target.blur() : escape;
    const why = key === "F2" && frame.base.offers.find(({ role }) => role === "aid");
    if (why) return () => tap(why.handle);
    if (key in TOOLS && !(isTyping && key === "?"))
      return () => tap(frame.tools[TOOLS[key]]?.handle);
    if (isTyping) return null;
    if (key === "Tab" && !shiftKey && target === document.body && frame.mayChat && !frame.cover) {
      const field = document.querySelector(".side input");
      return field?.offsetParent ? () => field.focus() : () => change({ panel: "chat" });
    }
    const page = frame.cover ?? frame.base;
    return page.felt ? atTable(page, key, target) : onSheet(page, key, target);
  }

  function atTable({ felt: { hand }, step, confirm }, key, target) {
    const move = (handle, fields) => () => {
      target.blur(); // so that Enter acts on the cursor's card, not on the button last used
      tap(handle, fields);
    };
    if (key in SIDEWAYS) return move(step, { by: SIDEWAYS[key] });
    if (key in VERTICAL) return move(hand.mark, { by: VERTICAL[key] });
    if (isOnButton(target)) return null;
    return { " ": move(hand.mark), Enter: move(confirm) }[key];
  }

  function onSheet(page, key, target) {
    const sheet = last(document.querySelectorAll(".sheet"));
    const field = turned(target);
    if (key in SIDEWAYS) {
      const handle = page.step ?? field;
      return handle
        ? () => tap(handle, { by: SIDEWAYS[key] })
        : () => moveFocus(sheet, SIDEWAYS[key]);
    }
    if (key in VERTICAL) {
      const content = sheet.querySelector(".content");
      const scrolls = page.buttons && content.scrollHeight > content.clientHeight;
      const by = VERTICAL[key];
      return scrolls ? () => content.scrollBy(0, 60 * by) : () => moveFocus(sheet, by);
    }
    if (field && (key === " " || key === "Enter")) return () => tap(field, { by: +(key === " ") });
    if (key !== "Enter") return null;
    // A page that has only just appeared lets no pointer through, and no Enter either.
    if (getComputedStyle(sheet).pointerEvents === "none") return () => {};
    if (isOnButton(target)) return null;
    return () => tap(page.options.find((option) => option.default)?.handle ?? page.confirm);
  }

  // A button that was clicked keeps the focus, but Enter must not press it again.
  let clicked = null;
  addEventListener("pointerdown", ({ target }) => {
    clicked = target.closest("button");
    if (state.usesKeys) change({ usesKeys: false });
  });
  addEventListener("keyup", ({ key }) => key === "Tab" && (clicked = null));
  const isOnButton = (target) => target.matches("button") && target !== clicked;

  function moveFocus(sheet, by) {
    const stops = [...sheet.querySelectorAll("[data-stop]")];
    const here = stops.findIndex((stop) => stop.contains(document.activeElement));
    clicked = null;
    stops[((here < 0 ? Math.min(by, 0) : here + by) + stops.length) % stops.length]?.focus();
  }

  addEventListener("keydown", (event) => {
    // While an input method composes, Esc and Enter are its own. Safari says so only by 229.
    if (event.isComposing || event.keyCode === 229) return;
    // One press of Enter plays one card, and one of Space marks one.
    const isHeld = event.repeat && ["Enter", " ", "Escape"].includes(event.key);
    if (isHeld && !event.target.matches("input")) return event.preventDefault();
    const isAltGr = event.getModifierState?.("AltGraph");
    if (!state.frame || ((event.ctrlKey || event.altKey || event.metaKey) && !isAltGr)) return;
    const act = meaning(event);
    if (act) {
      event.preventDefault();
      if (event.repeat && event.timeStamp - lastAt < FASTEST_REPEAT) return;
      lastAt = event.timeStamp;
      if (!state.usesKeys) change({ usesKeys: true });
      act();
    } else if (/^\S$/u.test(event.key) && state.frame.arrived && !event.target.matches("input")) {
      // The field has the focus by the time that the letter is typed.
      const asking = document.querySelector(".prompt input");
      if (asking) asking.focus();
      else change({ panel: "line", usesKeys: true, lineAt: turned(event.target) });
    }
  });
}
